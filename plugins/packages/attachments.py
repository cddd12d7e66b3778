"""The files that a package hands out, by their names in a kit."""

from pathlib import Path

from grader import InputError
from grader.provisional.kinds import is_code, source_text

from .files import Package

_MAX_MB = 50


def handed_out(
    package: Package, pictures: dict[str, Path]
) -> tuple[dict[str, str], dict[str, bytes]]:
    """Return the code apart from the rest: left as it is, it must not be taken for work."""
    paths = pictures | _attachments(package)
    if sum(path.stat().st_size for path in paths.values()) > _MAX_MB * 10**6:
        raise InputError(
            f"{package.folder} has over {_MAX_MB} MB of attachments and pictures; remove some"
        )
    files = {name: path.read_bytes() for name, path in paths.items()}
    code = {name: text for name in files if is_code(name) and (text := source_text(files[name]))}
    return code, {name: content for name, content in files.items() if name not in code}


def _attachments(package: Package) -> dict[str, Path]:
    """A language's template goes to the top, where students work, if it is code and fits there."""
    root = package.folder / "attachments"
    names = {path: path.relative_to(package.folder).as_posix() for path in package.walk(root)}
    for folder in package.entries(root / "templates"):
        moved = {path: path.relative_to(folder).as_posix() for path in package.walk(folder)}
        if all(is_code(name) and name not in names.values() for name in moved.values()):
            names |= moved
    return {name: path for path, name in names.items()}
