"""An assignment's folder and settings."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from grader._support.translation import CATALOGUES, COMPILED, SOURCE, speaking, tr

from .settings import Course, Settings

SETTINGS_FILE = "assignment.yaml"
SUITE_FILE = "suite.json.gz"  # Stands in for checks.py where the private part is left out.
HANDED_OUT = ("given", "prelude")  # The modules that run beside a student's code, in this order.
GIVEN_FILES = "given_files"  # The folder in which that code runs.
PUBLIC_MODULES = (*HANDED_OUT, "judges", "figures")
PUBLIC_FILES = (SETTINGS_FILE, "handout.md", "starter.py", *(f"{m}.py" for m in PUBLIC_MODULES))


@dataclass(frozen=True)
class Assignment:
    name: str
    folder: Path
    own_settings: Settings
    settings: Settings  # With the course's applied.
    course: Course | None = None
    course_file: Path | None = None
    # The kind of task whose own format the folder is in, if it has no checks.py. It may be
    # anyone's, so no code of it is ever imported, and its suite holds all that is needed of it.
    format: str = ""

    @property
    def title(self) -> str:
        return tr(self.settings.title) or self.name

    @property
    def has_private_part(self) -> bool:
        return bool(self.format) or (self.folder / "checks.py").is_file()

    @property
    def draws(self) -> bool:
        """Objects of given classes are drawn even where there is no figures.py."""
        modules = self.public_modules()
        return any(p.stem in ("figures", "given") or b"figures" in p.read_bytes() for p in modules)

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
        folder = self.folder / GIVEN_FILES
        paths = [] if self.format else sorted(filter(Path.is_file, folder.rglob("[!.]*")))
        return {path.relative_to(folder).as_posix(): path for path in paths}
