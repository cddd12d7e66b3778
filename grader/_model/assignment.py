"""An assignment's folder and settings."""

from dataclasses import dataclass
from pathlib import Path

from .settings import Course, Settings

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
