"""An assignment's folder and settings."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from grader._support.translation import CATALOGUES, COMPILED, SOURCE, speaking, tr

from .course import WrittenCourse
from .settings import Course, Settings

SETTINGS_FILE = "assignment.yaml"
SUITE_FILE = "suite.json.gz"  # Stands in for checks.py where the private part is left out.
HANDED_OUT = ("given", "prelude")  # The modules that run beside a student's code, in this order.
GIVEN_FILES = "given_files"  # The folder in which that code runs.
SOLUTION, STARTER = "solution", "starter"  # Each is one Python file, or a folder of them.
PUBLIC_MODULES = (*HANDED_OUT, "judges", "figures")
PUBLIC_FILES = (SETTINGS_FILE, "handout.md", "starter.py", *(f"{m}.py" for m in PUBLIC_MODULES))


@dataclass(frozen=True)
class Assignment:
    name: str
    folder: Path
    own_settings: Settings
    settings: Settings  # With the course's applied.
    written_course: WrittenCourse | None = None
    # The kind of task whose own format the folder is in, if it has no checks.py. It may be
    # anyone's, so no code of it is ever imported, and its suite holds all that is needed of it.
    format: str = ""
    kinds: tuple[str, ...] = ()  # Those whose tasks are in files of their own, not in checks.py.

    @property
    def course(self) -> Course | None:
        return self.written_course.course if self.written_course else None

    @property
    def course_file(self) -> Path | None:
        return self.written_course.sections[0].file if self.written_course else None

    @property
    def title(self) -> str:
        return tr(self.settings.title) or self.name

    @property
    def has_private_part(self) -> bool:
        return bool(self.format or self.kinds) or (self.folder / "checks.py").is_file()

    @property
    def draws(self) -> bool:
        """Objects of given classes are drawn even where there is no figures.py."""
        modules = self.public_modules()
        return bool(self.given_modules()) or any(
            p.stem in ("figures", "given") or b"figures" in p.read_bytes() for p in modules
        )

    def speaking(self) -> AbstractContextManager[None]:
        return speaking(self.settings.language, self.folder)

    def data_files(self) -> dict[str, Path]:
        """List its given files, catalogues and translated handouts, by their names here."""
        patterns = f"{CATALOGUES}/*{SOURCE}", f"{CATALOGUES}/*{COMPILED}", "handout.*.md"
        translations = (path for pattern in patterns for path in self.folder.glob(pattern))
        paths = [*self.given_files().values(), *sorted(translations)]
        return {path.relative_to(self.folder).as_posix(): path for path in paths}

    def public_modules(self) -> list[Path]:
        paths = () if self.format else (self.folder / f"{name}.py" for name in PUBLIC_MODULES)
        return [path for path in paths if path.is_file()]

    def given_files(self) -> dict[str, Path]:
        """List the data files that it hands out, by the names under which students open them."""
        return {} if self.format else files_in(self.folder / GIVEN_FILES)

    def given_modules(self) -> dict[str, str]:
        """List those of them that can be imported, by their modules' names."""
        return modules_among(self.given_files())

    def solution_modules(self) -> dict[str, str]:
        """Where the model is a folder, list the modules that students write, with their files."""
        is_one_file = self.format or (self.folder / f"{SOLUTION}.py").is_file()
        return {} if is_one_file else modules_among(files_in(self.folder / SOLUTION))

    def starter_files(self) -> dict[str, Path]:
        return {} if self.format else files_in(self.folder / STARTER)


def files_in(folder: Path) -> dict[str, Path]:
    """List all but what tools leave about, by their names in the folder."""
    names = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("[!.]*"))}
    own = (name for name in names if "/." not in f"/{name}" and "__pycache__/" not in name)
    return {name: names[name] for name in own if names[name].is_file()}


def modules_among(files: Iterable[str]) -> dict[str, str]:
    """Find the files that Python can import.

    >>> modules_among(["a.py", "b/__init__.py", "b/c.py", "d e.py", "f.txt"])
    {'a': 'a.py', 'b': 'b/__init__.py', 'b.c': 'b/c.py'}
    """
    paths = {f.removesuffix(".py").removesuffix("/__init__"): f for f in files if f.endswith(".py")}
    return {
        path.replace("/", "."): file
        for path, file in paths.items()
        if path != "__init__" and all(map(str.isidentifier, path.split("/")))
    }
