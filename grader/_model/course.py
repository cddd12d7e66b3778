"""A course's settings, with the places where they are written."""

from pathlib import Path
from typing import Any, NamedTuple

from grader._support.errors import InputError
from grader._support.translation import tr
from grader._support.yaml import place_of

from .settings import Course


class Section(NamedTuple):
    """A course's file, or a part of a term's."""

    file: Path
    way: tuple[str, ...]  # The keys that lead to it.
    values: dict[str, Any]

    def place_of(self, *keys: str) -> str:
        return place_of(self.file, *self.way, *keys)


class WrittenCourse(NamedTuple):
    course: Course
    sections: tuple[Section, ...]  # Each overrides those before it.

    def setting(self, key: str) -> Section:
        """Find the section whose value for a key holds."""
        return next((s for s in reversed(self.sections) if key in s.values), self.sections[-1])

    def place_of(self, key: str, *inner: str) -> str:
        return self.setting(key).place_of(key, *inner)

    def paths(self, key: str) -> dict[Path, Section]:
        """Give the files that a key names. Tables add up, so that a week's hides no term's."""
        adds_up = key in ("roster", "adjustments")
        paths = {}
        for section in self.sections if adds_up else [self.setting(key)]:
            names = section.values.get(key) or ()
            for name in [names] if isinstance(names, str) else names:
                paths[section.file.parent / name] = section
        return paths

    def existing(self, key: str) -> tuple[Path, ...]:
        paths = self.paths(key)
        for path, section in paths.items():
            if not path.exists():
                where = section.place_of(key)
                raise InputError(tr("{where}: {path} does not exist", where=where, path=path))
        return tuple(paths)
