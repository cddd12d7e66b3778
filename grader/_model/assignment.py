"""An assignment's folder and settings."""

from dataclasses import dataclass
from pathlib import Path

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

    @property
    def title(self) -> str:
        return self.settings.title or self.name

    @property
    def has_private_part(self) -> bool:
        return (self.folder / "checks.py").is_file()

    def public_modules(self) -> list[Path]:
        """List those that it has."""
        return [path for name in PUBLIC_MODULES if (path := self.folder / f"{name}.py").is_file()]

    def given_files(self) -> dict[str, Path]:
        """List the data files that it hands out, by the names under which students open them."""
        folder = self.folder / GIVEN_FILES
        paths = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path for path in paths}
