"""What a package hands out: its statements, their pictures, its samples and its attachments."""

import re
from collections.abc import Iterable
from pathlib import Path

from grader import InputError
from grader.provisional.kinds import source_text
from grader.provisional.support import is_code

from ...programs.stored import as_saved_text
from ..stored import Sample, Statement
from .files import Package
from .problem import statement_files, text_in
from .tex import as_markdown
from .tex_source import Unreadable, printed_part

_CODE_OR_COMMENT = re.compile(
    r"""(?msx)
    (?P<code> ^[ \t]*(?P<fence>```|~~~)[^`\n]*\n.*?(?:^[ \t]*(?P=fence)|\Z) | `[^`\n]*` )
    | <!--.*?(?:-->|\Z)
    | ^[ \t]*\[[^\[\]\n]*\]:[ \t]*(?:\#|<>)(?!\S)[ \t]*(?:\([^()]*\)|"[^"]*")?[^\n]*
    """
)
_LINK = re.compile(r"""(?:(?<=\]\()|(?<=\]: )|(?<=src=["']))[\w./-]+""")
_PICTURES = (".png", ".jpg", ".jpeg", ".svg", ".pdf")
_SAMPLE_CHARACTERS = 2_000

_MAX_MB = 50


def statements_of(package: Package) -> tuple[dict[str, Statement], dict[str, Path]]:
    """Give them by language, and the files that they link to. Other files may be a solution's."""
    statements: dict[str, Statement] = {}
    linked: dict[str, Path] = {}
    for language, file in statement_files(package.folder).items():
        try:
            text, pictures = _with_pictures(package, file.parent, _markdown(package, file))
        except Unreadable as error:
            name = file.relative_to(package.folder).as_posix()
            advice = f"change that, or add problem.{language}.md beside it"
            statements[language] = Statement(refusal=f"{name} {error}; {advice}")
        else:
            statements[language] = Statement(text.strip())
            linked |= pictures
    return statements or {"en": Statement()}, linked


def sample_of(file: Path) -> Sample:
    given = _first_text(file, (".in.statement", ".in"))
    output = _first_text(file, (".out", ".ans.statement", ".ans"))
    return Sample(_shortened(given or ""), _shortened(output or ""))


def students_output(file: Path) -> str | None:
    """Give what stands for a case's answer, where that file is meant only for the validator."""
    return _first_text(file, (".out", ".ans.download", ".ans.statement"))


def _markdown(package: Package, file: Path) -> str:
    def read(path: Path) -> str:
        text = re.sub(r"\\constant\{([\w.]+)\}", constant, text_in(path))
        return package.filled(text.encode()).decode()

    def constant(use: re.Match[str]) -> str:
        written = f"{{{{{use[1]}}}}}".encode()
        return use[0] if (value := package.filled(written)) == written else value.decode()

    def taken_in(name: str) -> str:
        for path in beside:
            if path.relative_to(file.parent).as_posix() in (name, f"{name}.tex"):
                return read(path)
        raise Unreadable(f"takes in {name}, which is not in its folder")

    if file.suffix == ".pdf":
        return f"[{file.name}]({file.name})"
    if file.suffix == ".md":
        return _CODE_OR_COMMENT.sub(lambda match: match["code"] or "", read(file))
    beside = list(package.walk(file.parent))
    return as_markdown(printed_part(read(file), taken_in))


def _with_pictures(package: Package, folder: Path, text: str) -> tuple[str, dict[str, Path]]:
    """TeX lets a picture's name go without its suffix, which a link needs."""
    paths = (path for path in package.walk(folder) if path.suffix.lower() in _PICTURES)
    pictures = {path.relative_to(folder).as_posix(): path for path in paths}

    def in_full(link: re.Match[str]) -> str:
        names = (link[0].removeprefix("./") + suffix for suffix in ("", *_PICTURES))
        return next((name for name in names if name in pictures), link[0])

    text = _LINK.sub(in_full, text)
    return text, {name: pictures[name] for name in _LINK.findall(text) if name in pictures}


def _first_text(file: Path, suffixes: Iterable[str]) -> str | None:
    paths = (file.with_name(file.stem + suffix) for suffix in suffixes)
    return next((as_saved_text(path.read_bytes()) for path in paths if path.is_file()), None)


def _shortened(text: str) -> str:
    shown = text[:_SAMPLE_CHARACTERS].encode(errors="replace").decode()
    return f"{shown}…" if len(text) > _SAMPLE_CHARACTERS else shown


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
