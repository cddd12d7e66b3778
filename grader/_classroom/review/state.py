"""A class as the review page needs it. It is read afresh for each request, as others write too."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from grader._model.result import Result
from grader._support.errors import InputError
from grader._support.translation import tr

from ..class_marks import ClassMarks, read_class_marks, students_of
from ..folder import ClassFolder, Graded, Record
from ..mark_tables import Row

GROUPS = "groups.json"


class Group(Struct, frozen=True):
    """Students who made the same mistake."""

    title: str
    students: tuple[str, ...]


class _GroupsFile(Struct):
    schema: Literal[1]
    groups: list[Group]


class CachingFolder(ClassFolder):
    """Every request needs every marked student's result, which seldom changes."""

    def result(self, student: str) -> Result | None:
        try:
            about = self._file(student).stat()
        except FileNotFoundError:
            return None
        return _result(self.path, student, (about.st_ino, about.st_mtime_ns, about.st_size))


@lru_cache(maxsize=2_000)
def _result(path: Path, student: str, version: object) -> Result | None:
    return ClassFolder(path).result(student)


@dataclass(frozen=True)
class State:
    folder: ClassFolder
    record: Record
    marks: ClassMarks
    table: Path  # This marker's.

    def student(self, key: str) -> Graded:
        return student_with(key, self.record)

    def team_of(self, graded: Graded) -> list[Result]:
        """List the student, and then whoever handed in the same files with them."""
        result, teams = self.folder.required_result(graded.student), set(graded.teams)
        others = (
            self.folder.required_result(each.student)
            for each in self.record.students
            if each is not graded and not teams.isdisjoint(each.teams)
        )
        return [result, *(r for r in others if r.submission_digest == result.submission_digest)]

    def own_rows(self, student: str) -> list[Row]:
        return [row for row in self.marks.of(student) if row.table == self.table.name]

    def groups(self) -> list[Group]:
        """Read what the class page wrote. Without it, there are no groups."""
        try:
            content = (self.folder.path / GROUPS).read_bytes()
            return msgspec.json.decode(content, type=_GroupsFile).groups
        except (FileNotFoundError, msgspec.DecodeError):
            return []


def read_state(folder: ClassFolder, table: Path) -> State:
    """A run of `grader grade` may be under way. Its record still lists the last run's class."""
    record = folder.record() or folder.finished_record()
    return State(folder, record, read_class_marks(folder, students_of(record), record), table)


def student_with(key: str, record: Record) -> Graded:
    for graded in record.students:
        if key_of(graded.student) == key:
            return graded
    raise InputError(tr("This student is no longer in the class. Load the page again."))


def key_of(student: str) -> str:
    """Name a student in an address, without showing a marker who it is."""
    return hashlib.sha256(student.encode()).hexdigest()[:12]
