"""A class as the review page needs it. It is read once, and then follows the markers' changes."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from grader import InputError, Result, Table
from grader.provisional.classroom import (
    LONGEST_COMMENT,
    RECORD,
    Graded,
    GradedClass,
    Marking,
    Row,
    marking_of,
    tables_in,
    unique_ids,
)
from grader.provisional.support import Remark
from grader.translation import tr

from .disk import stamp_of
from .journal import Entry
from .open_table import OpenTable

GROUPS = "groups.json"


class Wording(Struct, frozen=True):
    """A comment, as the marker writes it."""

    text: Annotated[str, Meta(max_length=LONGEST_COMMENT)]
    item: str = ""
    points: float = 0  # Added to the item's mark.


class Group(Struct, frozen=True):
    """Students who made the same mistake."""

    title: str
    students: frozenset[str]


class _GroupsFile(Struct):
    schema: Literal[1]
    groups: list[Group]


class State:
    """Only making one takes time in proportion to the class."""

    def __init__(self, folder: Path, table: Path) -> None:
        self._folder, self.own = folder, table.name
        self.id = secrets.token_hex(8)
        self.news: list[str | Wording] = []  # Each student and comment that has changed since.
        self._stamps = self._other_stamps()
        self.graded_class = GradedClass(folder, may_be_running=True)
        self.groups = _groups(folder)
        self.students = {key_of(graded.student): graded for graded in self.graded_class.students}
        self.share = _share(self.graded_class, table)
        self._teams: dict[str, list[Graded]] = defaultdict(list)
        for graded in self.graded_class.students:
            for team in graded.teams:
                self._teams[team].append(graded)
        self.remarks: list[Remark] = []
        paths = sorted({table, *tables_in(table.parent, self.remarks)})
        self.tables = {path.name: OpenTable(path) for path in paths}
        self.done: set[str] = set()
        self.uses: dict[Wording, set[str]] = {}  # The students who have each comment.
        self._read_rows()

    def student(self, key: str) -> Graded:
        if key not in self.students:
            raise InputError(tr("This student is no longer in the class. Load the page again."))
        return self.students[key]

    def teammates(self, graded: Graded) -> list[Graded]:
        mates = {each.student: each for team in graded.teams for each in self._teams[team]}
        return [each for each in mates.values() if each is not graded]

    def team_of(self, graded: Graded) -> list[Result]:
        """List the student, and then whoever handed in the same files with them."""
        result = self.graded_class.result(graded.student)
        others = (self.graded_class.result(each.student) for each in self.teammates(graded))
        return [result, *(r for r in others if r.submission_digest == result.submission_digest)]

    def rows(self, student: str) -> tuple[Row, ...]:
        rows = [row for table in self.tables.values() for row in table.rows(student)]
        return self._marks.reread(rows)

    def marking(self, result: Result, *, under_way: bool = False) -> Marking:
        items, rubrics = self.graded_class.items, self.graded_class.rubrics
        return marking_of(self.rows(result.student), items, rubrics, result, under_way=under_way)

    def items_for(self, student: str) -> list[str]:
        """List what this marker has to mark. Outside their share, that is anything."""
        return self.share.get(student) or [*self.graded_class.items]

    def wording_of(self, row: Row) -> Wording | None:
        if not (row.comment or row.signed):
            return None
        points = row.points or 0 if row.signed else 0
        return Wording(row.comment, row.item_among(self.graded_class.items), points)

    def take(self, entry: Entry) -> None:
        table = self.tables.get(entry.table)
        if not (table and table.is_tidy and table.stamp == entry.before):
            return  # Either we have read this change already, or we are no longer current.
        students = dict.fromkeys(edit.student for edit in entry.edits)
        before = {student: set(self._wordings(self.rows(student))) for student in students}
        table.take(entry.edits, entry.after)
        for student, had in before.items():
            rows = self.rows(student)
            for wording in had:
                self.uses.get(wording, set()).discard(student)
            self._count(student, rows)
            self.news += [student, *had.symmetric_difference(self._wordings(rows))]
            for wording in had:
                if not self.uses.get(wording):
                    self.uses.pop(wording, None)

    def is_current(self) -> bool:
        """Whether no file has changed in a way that `take` has not followed."""
        folder = self.graded_class.marks_folder
        on_disk = {path.name: stamp_of(path) for path in tables_in(folder, [])}
        known = {name: table.stamp for name, table in self.tables.items() if table.stamp}
        return on_disk == known and self._stamps == self._other_stamps()

    def _other_stamps(self) -> list[object]:
        return [stamp_of(self._folder / name) for name in (RECORD, GROUPS)]

    def _read_rows(self) -> None:
        self._marks = marks = self.graded_class.marks([*self.tables.values()], self.remarks)
        owned = [(student, row) for student, own in marks.rows.items() for row in own]
        for name, table in self.tables.items():
            table.index(pair for pair in owned if pair[1].table == name)
        for graded in self.graded_class.students:
            self._count(graded.student, marks.of(graded.student))

    def _count(self, student: str, rows: tuple[Row, ...]) -> None:
        if not (graded := self.students.get(key_of(student))):
            return
        for wording in self._wordings(rows):
            self.uses.setdefault(wording, set()).add(student)
        self.done.discard(student)
        if self._is_done(graded, rows):
            self.done.add(student)

    def _wordings(self, rows: tuple[Row, ...]) -> Iterator[Wording]:
        return (wording for row in rows if (wording := self.wording_of(row)) and wording.text)

    def _is_done(self, graded: Graded, rows: tuple[Row, ...]) -> bool:
        if graded.terms and graded.terms.score is not None:
            return True
        if not rows:
            return False
        result = self.graded_class.result(graded.student)
        items, own = self.graded_class.items, self.items_for(graded.student)
        marks = marking_of(rows, items, self.graded_class.rubrics, result).marks
        if len(own) < len(items):
            rows = tuple(r for r in rows if r.table == self.own or r.item_among(items) in own)
        marked = all(mark.points is not None for mark in marks if mark.item in own)
        return marked and not any(row.is_on_earlier_work(result) for row in rows)


def table_name(marker: str) -> str:
    return f"{unique_ids([marker.removesuffix('.csv')])[0]}.csv"


def _share(graded: GradedClass, table: Path) -> dict[str, list[str]]:
    """List the items of each student that are dealt to the table's marker."""

    @cache
    def is_own(marker: str) -> bool:
        return bool(marker) and Table.letters(table_name(marker)) == Table.letters(table.name)

    share = {
        each.student: [i for i in graded.items if is_own(graded.marker_of(each.student, i))]
        for each in graded.students
    }
    return {student: items for student, items in share.items() if items}


def _groups(folder: Path) -> list[Group]:
    """Read what the class page wrote. Without it, there are no groups."""
    try:
        return msgspec.json.decode((folder / GROUPS).read_bytes(), type=_GroupsFile).groups
    except (FileNotFoundError, msgspec.DecodeError):
        return []


def key_of(student: str) -> str:
    """Name a student in an address, without showing a marker who it is."""
    return hashlib.sha256(student.encode()).hexdigest()[:12]
