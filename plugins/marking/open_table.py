"""A marker's table, held in memory. It keeps the columns and rows that were added by hand."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from grader import InputError, Table
from grader.provisional.classroom import MarksTable, Row
from grader.provisional.support import text_of
from grader.translation import tr

from . import disk

_LINE_BREAK = re.compile(r"\r\n?|\n")


class Edit(Struct, frozen=True):
    table: str  # The file's name.
    student: str
    line: int  # Of the row to change, or 0 for a new row.
    cells: dict[str, str]  # By the keys of `columns`.


class OpenTable(MarksTable):
    def __init__(self, path: Path) -> None:
        self.stamp = disk.stamp_of(path)
        super().__init__(path)
        self.is_tidy = False  # Whether the file is as we write it, which `save` relies on.
        self._lines: dict[str, list[int]] = defaultdict(list)  # By student.
        self._old_changes: set[int] = set()  # The lines whose change is under `points`.

    def index(self, by_student: Iterable[tuple[str, Row]]) -> None:
        """Learn whom each row is about, which takes the whole class to tell."""
        for student, row in (*by_student, *(("", row) for row in self.rows_read)):
            if row.number not in self._lines[student][-1:]:
                self._lines[student].append(row.number)
            if row.signed and row.old_form and not row.doubtful:
                self._old_changes.add(row.number)
        if self.stamp and None not in self.columns.values() and not self._old_changes:
            content = Table.as_csv([self.table.header, *self.table.rows.values()])
            self.is_tidy = self.path.read_bytes() == content

    def rows(self, student: str) -> list[Row]:
        return list(self.rows_on(dict.fromkeys(self._lines.get(student, ()))))

    def require_writable(self) -> None:
        if self.is_tidy or not self.stamp:
            return
        if self.path.suffix.lower() != ".csv":
            raise InputError(
                tr("{path} has that comment too. Save it as a .csv table first.", path=self.path)
            )
        first = (text_of(self.path.read_bytes()) or "").strip().partition("\n")[0]
        if self.table.left_out or (first and not all(name in first for name in self.table.header)):
            raise InputError(
                tr(
                    "{path} has lines above its header, which saving would lose. "
                    "Delete them, or choose another name with --marker.",
                    path=self.path,
                )
            )

    def tidy(self) -> None:
        """Write the file as we would, with the same meaning. It must then be read again."""
        missing = [key for key, column in self.columns.items() if column is None]
        header = self.table.header + missing
        columns = self.columns | {key: header.index(key) for key in missing}
        points, change = columns["points"] or 0, columns["change"] or 0
        rows = [[cell.lstrip(" ") for cell in cells] for cells in self.table.rows.values()]
        for line, cells in zip(self.table.rows, rows, strict=True):
            cells += [""] * len(missing)
            if line in self._old_changes:
                cells[points], cells[change] = "", cells[points].strip().removeprefix("+").strip()
        disk.replace(self.path, Table.as_csv([header, *rows]))

    def save(self, edits: Sequence[Edit]) -> None:
        """Return once the edits are on the disk. They show here only after `take`."""
        changed, added = self._edited(edits)
        content = Table.as_csv(added)
        with self.path.open("rb", buffering=0) as file:
            if file.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8:
                content = content.removeprefix(codecs.BOM_UTF8)
        needs_bom = content.startswith(codecs.BOM_UTF8)
        if not changed and not needs_bom and disk.can_append(self.path, content):
            disk.append(self.path, content)
        else:
            kept = filter(None, (self.table.rows | changed).values())
            disk.replace(self.path, Table.as_csv([self.table.header, *kept, *added]))

    def take(self, edits: Sequence[Edit], stamp: disk.Stamp | None) -> None:
        """Follow a `save`, by this process or another, without reading the file."""
        changed, added = self._edited(edits)
        if changed:
            self._renumber(self.table.rows | changed)
        for edit, cells in zip((edit for edit in edits if not edit.line), added, strict=True):
            self._lines[edit.student].append(self._add(cells))
        self.stamp = stamp

    def _edited(self, edits: Sequence[Edit]) -> tuple[dict[int, list[str]], list[list[str]]]:
        """Give the changed rows by line, and the new ones. One that now says nothing is empty."""
        changed: dict[int, list[str]] = {}
        added = []
        for edit in edits:
            if edit.line:
                cells = changed.setdefault(edit.line, list(self.table.rows[edit.line]))
            else:
                added.append(cells := [""] * len(self.table.header))
            for key, text in edit.cells.items():
                cells[self.columns[key] or 0] = text if key == "change" else Table.inert(text)
        return {line: c if self._says_something(c) else [] for line, c in changed.items()}, added

    def _says_something(self, cells: list[str]) -> bool:
        about = {self.columns[key] for key in ("student", "item", "file", "line", "work")}
        filled = {(i, cell) for i, cell in enumerate(cells) if cell.strip() and i not in about}
        return bool(filled - {(self.columns["change"], "0")})

    def _renumber(self, rows: dict[int, list[str]]) -> None:
        self.table.rows.clear()
        moved = {line: self._add(cells) for line, cells in rows.items() if cells}
        for lines in self._lines.values():
            lines[:] = [moved[line] for line in lines if line in moved]

    def _add(self, cells: list[str]) -> int:
        last, above = next(reversed(self.table.rows.items()), (1, self.table.header))
        line = last + 1 + len(_LINE_BREAK.findall(",".join(above)))
        self.table.rows[line] = cells
        return line
