"""Reading the markers' tables, in the folder `marks` of a class."""

import hashlib
import re
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader._intake.names import is_litter
from grader._model.result import Result
from grader._plugins.contracts import Remark
from grader._support.errors import InputError
from grader._support.text import line_in
from grader._support.translation import tr

from ..tables.reading import read_table
from ..tables.table import SIGNS, Table, letters, revived
from .rubrics import could_name_a_level

_COLUMNS = {
    "student": ("student", "student id", "id"),
    "item": ("item",),
    "points": ("points", "mark"),
    "change": ("change",),
    "comment": ("comment", "comments"),
    "file": ("file",),
    "line": ("line",),
    "work": ("work",),
    "level": ("level",),
}
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
LONGEST_COMMENT = 10_000


class Row(NamedTuple):
    """A mark, a comment, or both."""

    table: str  # The file's name, which stands for its marker.
    number: int  # Its line in that file.
    student: str  # As the marker wrote it.
    item: str = ""
    points: float | None = None
    signed: bool = False  # Whether `points` changes a mark, and is not one.
    comment: str = ""
    file: str = ""
    line: int = 0
    work: str = ""  # The `work_id` of the work that was marked, where that is known.
    old_form: bool = False  # Whether `change` is empty, so that only a sign can tell a change.
    doubtful: bool = False  # Whether it could as well be a mark. See `with_signs`.
    level: str = ""  # As the marker wrote it. Such a row says nothing else.
    under_points: bool = False  # Whether the level is in the column `points`.

    @property
    def is_mark(self) -> bool:
        return bool(self.level) or (self.points is not None and not self.signed)

    @property
    def where(self) -> str:
        return line_in(f"marks/{self.table}", self.number)

    @property
    def key(self) -> str:
        """Identify what it says, wherever it stands. class.json stores this, so never alter it."""
        said: tuple[object, ...] = (self.table, 0, self.student, self.item, self.points)
        said += (self.signed, self.comment, self.file, self.line, self.work)
        if self.doubtful:
            said += ("doubtful",)
        if self.level:
            said += ("level", self.level)
        return hashlib.sha256(ascii(said).encode()).hexdigest()[:16]

    def is_on_earlier_work(self, result: Result) -> bool:
        return self.work not in ("", work_id(result))

    def item_among(self, items: Collection[str]) -> str:
        """Spell its item as the course does. Points need not name an item that is the only one."""
        if not self.item and (self.is_mark or self.signed) and len(items) == 1:
            return next(iter(items))
        return next((item for item in items if letters(item) == letters(self.item)), "")

    def place_in(self, result: Result) -> tuple[str, int]:
        """Find a comment's file and line. Give no line where the graded work has none such."""
        files = [name for name in result.sources if name == self.file] or [
            name for name in result.sources if not self.file or name.endswith(f"/{self.file}")
        ]
        if len(files) != 1 or not (self.file or self.line) or self.is_on_earlier_work(result):
            return "", 0
        lines = result.sources[files[0]].rstrip("\n").count("\n") + 1
        return files[0], self.line if self.line <= lines else 0


class MarksTable:
    """One marker's table. One that is empty, or not yet there, has the usual header."""

    def __init__(self, path: Path) -> None:
        self.path, self.table = path, Table(path, list(_COLUMNS), {})
        if path.exists() and path.stat().st_size:
            if not (table := read_table(path, lambda row: row.has_column(*_COLUMNS["student"]))):
                raise InputError(
                    tr("{path} needs a header with student, and item, points or comment", path=path)
                )
            self.table = table
        self.columns = {key: self.table.column(*names) for key, names in _COLUMNS.items()}
        self.rows_read = list(self.rows_on(self.table.rows))

    def rows_on(self, lines: Iterable[int]) -> Iterator[Row]:
        """Leave out a row that says nothing yet, as in a list that is still to be filled in."""
        for number in lines:
            for row in _rows(self.table, number, self.columns):
                if row.points is None and not (row.comment or row.level):
                    continue
                if not row.student:
                    where = line_in(self.path, number)
                    raise InputError(tr("{where} names no student; fill in that cell", where=where))
                yield row


def work_id(result: Result) -> str:
    return f"w{result.submission_digest[:11]}"  # The w keeps it from being read as a number.


def tables_in(folder: Path, remarks: list[Remark]) -> Iterator[Path]:
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if is_litter(path.name) or path.name.startswith("~$"):  # Excel's, beside an open file.
            continue
        if path.is_file() and path.suffix.lower() in SUFFIXES:
            yield path
        else:
            why = tr("is not used, as it is no .csv or .xlsx table")
            remarks.append((f"marks/{path.name}", why))


def _rows(table: Table, number: int, columns: dict[str, int | None]) -> list[Row]:
    """A line with both a mark and a change is two rows. Its comment goes with the change.

    A level is a row of its own too.
    """

    def as_typed(key: str) -> str:
        cell = "" if (column := columns[key]) is None else table.rows[number][column]
        return revived(cell).replace("\r\n", "\n").strip()

    def amount(key: str) -> float | None:
        if (column := columns[key]) is None or not cell[key]:
            return None
        return table.number(number, column, signed=True)

    where = line_in(table.path, number)
    cell = {key: revived(table.text(number, column)) for key, column in columns.items()}
    if (line := amount("line")) is not None and (line < 1 or line % 1):
        raise InputError(
            tr(
                "{where}: line must be a line's number, such as 12, not {text!r}",
                where=where,
                text=cell["line"],
            )
        )
    if len(comment := as_typed("comment")) > LONGEST_COMMENT:
        raise InputError(
            tr(
                "{where}: the comment is over {most:,} characters; shorten it",
                where=where,
                most=LONGEST_COMMENT,
            )
        )
    is_word = could_name_a_level(cell["points"])
    points, change = None if is_word else amount("points"), amount("change")
    signed = cell["points"].startswith(SIGNS) or (points or 0) < 0
    work = cell["work"] if re.fullmatch(r"w[0-9a-f]{11}", cell["work"]) else ""
    row = Row(
        *(table.path.name, number, cell["student"], cell["item"], points, signed),
        *(comment, as_typed("file"), int(line or 0), work),
        old_form=change is None,
    )
    about = Row(row.table, number, row.student, row.item, work=work)
    levels = [about._replace(level=cell["level"])] if cell["level"] else []
    if is_word:
        levels.append(about._replace(level=cell["points"], under_points=True))
    if not change:
        return [*levels, row]
    return [
        *levels,
        row._replace(comment="", file="", line=0),
        row._replace(points=change, signed=True),
    ]


def class_with_signs(
    by_student: Mapping[str, Sequence[Row]], seen: Container[str]
) -> dict[str, list[Row]]:
    """A comment that lost its sign for one student has probably lost it for the others."""
    read = {student: with_signs(rows, seen) for student, rows in by_student.items()}
    lost = {
        (row.table, row.comment)
        for student, rows in by_student.items()
        for row, as_read in zip(rows, read[student], strict=True)
        if row.comment and row != as_read
    }
    return {
        student: [
            _doubted(row) if _could_be_change(row) and (row.table, row.comment) in lost else row
            for row in rows
        ]
        for student, rows in read.items()
    }


def with_signs(rows: Sequence[Row], seen: Container[str]) -> list[Row]:
    """Find, in one student's rows, the changes written as `+1` that a spreadsheet saved as `1`.

    Such a row is read as a change where that is certain. Where it is only likely, it is `doubtful`.
    `seen` holds the keys of the rows that the class had the last time that it was read.
    """
    changes = [row for row in rows if _could_be_change(row) and _was_change(row, rows, seen)]
    marks = [row for row in rows if row.is_mark and row not in changes]

    def read(row: Row) -> Row:
        if not _could_be_change(row):
            return row
        beside = [m for m in marks if (m.table, letters(m.item)) == (row.table, letters(row.item))]
        beside = [mark for mark in beside if not (mark.level and mark.number == row.number)]
        if row in changes:  # With no mark beside it, its marker may have made it the mark.
            return row._replace(signed=True) if beside else _doubted(row)
        is_second_mark = row.comment and any(not mark.comment for mark in beside)
        return _doubted(row) if is_second_mark or _doubted(row).key in seen else row

    return list(map(read, rows))


def _could_be_change(row: Row) -> bool:
    return row.is_mark and row.old_form and row.points != 0


def _was_change(row: Row, rows: Sequence[Row], seen: Container[str]) -> bool:
    if row.work:  # `grader review` wrote it, and never puts a comment on the row of a mark.
        return bool(row.comment)
    keys, with_sign = [each.key for each in rows], row._replace(signed=True).key
    is_new = row.key not in seen or keys.count(row.key) > 1
    return is_new and with_sign in seen and with_sign not in keys


def _doubted(row: Row) -> Row:
    return row._replace(signed=True, doubtful=True)
