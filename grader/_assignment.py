"""An assignment folder: finding it, its settings, and importing its modules."""

import hashlib
import re
import sys
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from ._errors import InputError, suggest
from ._registry import installed
from ._settings import Course, Settings
from ._yaml import read_yaml

SETTINGS_FILE = "assignment.yaml"
SUITE_FILE = "suite.json.gz"  # Stands in for checks.py where the private part is left out.
PUBLIC_MODULES = ("judges", "figures")
PUBLIC_FILES = (SETTINGS_FILE, "handout.md", "starter.py", *(f"{m}.py" for m in PUBLIC_MODULES))


@dataclass(frozen=True)
class Assignment:
    name: str
    folder: Path
    own_settings: Settings
    settings: Settings  # With the course's applied.
    course: Course | None = None
    course_file: Path | None = None

    @property
    def title(self) -> str:
        return self.settings.title or self.name

    @property
    def has_private_part(self) -> bool:
        return (self.folder / "checks.py").is_file()

    def public_modules(self) -> list[Path]:
        """List those of judges.py and figures.py that it has."""
        return [path for name in PUBLIC_MODULES if (path := self.folder / f"{name}.py").is_file()]

    def files(self, *folders: str) -> dict[str, bytes]:
        """Read what its code may import or open, and `folders`, but no class that lies inside."""
        paths = list(self.folder.iterdir())
        for inner in list(filter(Path.is_dir, paths)):
            if inner.name in ("data", *folders) or (inner / "__init__.py").exists():
                paths += inner.rglob("*")
        return {
            path.relative_to(self.folder).as_posix(): path.read_bytes()
            for path in paths
            if path.is_file() and path.suffix not in (".pyc", ".zip") and path.name[0] != "."
        }

    def module(self, name: str) -> ModuleType:
        """Import a file of the folder, as part of a package so that it can import siblings."""
        package = "grader_assignment_" + hashlib.sha256(bytes(self.folder)).hexdigest()[:12]
        if package not in sys.modules:
            sys.modules[package] = ModuleType(package)
            sys.modules[package].__path__ = [str(self.folder)]
        return import_module(f"{package}.{name}")


@cache
def library_folder() -> Path | None:
    """Find `reference_solutions` without importing it: models depend on it, the engine does not."""
    spec = find_spec("reference_solutions")
    return Path(spec.origin).parent if spec and spec.origin else None


@cache
def library_files() -> dict[str, bytes]:
    if not (root := library_folder()):
        return {}
    return {p.relative_to(root.parent).as_posix(): p.read_bytes() for p in root.rglob("*.py")}


def installed_assignments() -> dict[str, Path]:
    folders: dict[str, Path] = installed().provided("grader_assignments", lambda p: Path(p).name)
    return {name: Path(folder) for name, folder in sorted(folders.items())}


def find_assignment(reference: str | Path, *, beside: Path = Path()) -> Assignment:
    """Resolve an installed name, an assignment folder, or a course's YAML file."""
    path = beside / reference
    if path.name == SETTINGS_FILE and path.is_file():
        path = path.parent
    known = installed_assignments()
    # Names come first, or a student's own folder called `knapsack` would run as our code.
    if isinstance(reference, str) and reference in known:
        if _is_assignment(path) and path.resolve() != known[reference].resolve():
            installed().warn(f"using the installed {reference}; write ./{reference} for the folder")
        return from_folder(known[reference])
    if _is_assignment(path):
        return from_folder(path)
    if path.suffix.lower() in (".yaml", ".yml"):
        if not path.is_file():
            raise InputError(f"{path} does not exist; check the path of the course file")
        return _from_course(path)
    if path.is_dir():
        raise InputError(f"{path} has no checks.py; `grader new NAME` writes an assignment folder")
    advice = suggest(str(reference), known)
    raise InputError(f"there is no assignment named {str(reference)!r}; {advice}")


def is_assignment_reference(reference: str) -> bool:
    """Say whether `find_assignment` has something to try, without reading it."""
    path = Path(reference)
    is_settings = path.suffix.lower() in (".yaml", ".yml")
    return is_settings or _is_assignment(path) or reference in installed_assignments()


def _is_assignment(folder: Path) -> bool:
    return (folder / "checks.py").is_file() or (folder / SUITE_FILE).is_file()


def from_folder(folder: Path) -> Assignment:
    file = folder / SETTINGS_FILE
    settings = read_yaml(file, Settings) if file.is_file() else Settings()
    folder = folder.resolve()
    return Assignment(_checked_name(settings.name or folder.name, file), folder, settings, settings)


def _checked_name(name: str, file: Path) -> str:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise InputError(
            f"{name!r} cannot name an assignment, as students hand in NAME.py; "
            f"set a name of letters, digits and underscores in {file}"
        )
    return name


def _from_course(file: Path) -> Assignment:
    course = read_yaml(file, Course)
    if Path(course.extends).suffix.lower() in (".yaml", ".yml"):
        raise InputError(f"{file}: extends must name an assignment or its folder, not a YAML file")
    try:
        base = find_assignment(course.extends, beside=file.parent)
    except InputError as error:
        raise InputError(f"{file}: extends: {error}") from None
    settings = _overlay(base.settings, course, file)
    name = _checked_name(settings.name or base.name, file)
    return Assignment(name, base.folder, base.settings, settings, course, file)


def _overlay(own: Settings, course: Course, file: Path) -> Settings:
    """Apply the keys that the file spells out, even those that restate a default."""
    written = read_yaml(file, dict[str, Any])
    limits = {key: getattr(course.limits, key) for key in written.get("limits", {})}
    given = {key: getattr(course, key) for key in written if key in Settings.__struct_fields__}
    return replace(own, **given | {"limits": replace(own.limits, **limits)})
