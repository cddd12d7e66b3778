"""Changing a marker's table, so that a crash, another tab or a hand edit loses nothing."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from grader._support.errors import InputError
from grader._support.locks import wait_for_lock
from grader._support.text import text_of
from grader._support.translation import tr

from ..mark_tables import COLUMNS, Row, marks_table, read_marks
from ..tables import Table, as_csv, inert

PATIENCE = 10  # Seconds to wait for another change.


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Let one change at a time read and write the table, from whichever tab or process."""
    path.parent.mkdir(exist_ok=True)
    with (path.parent / f".{path.name}.lock").open("ab") as file:
        if not wait_for_lock(file.fileno(), PATIENCE):
            raise InputError(tr("Another program is still writing {path}. Try again.", path=path))
        yield


class OwnTable:
    """Keeps the columns and rows that the marker added by hand."""

    def __init__(self, path: Path) -> None:
        table = marks_table(path) if path.exists() else Table(path, list(COLUMNS), {})
        if _has_more_than_rows(table):
            raise InputError(
                tr(
                    "{path} has lines above its header, which saving would lose. "
                    "Delete them, or choose another name with --marker.",
                    path=path,
                )
            )
        missing = [key for key, names in COLUMNS.items() if table.column(*names) is None]
        rows = {number: cells + [""] * len(missing) for number, cells in table.rows.items()}
        self._table = Table(path, table.header + missing, rows)
        self._columns = {key: self._table.column(*names) or 0 for key, names in COLUMNS.items()}

    def add(self, cells: Mapping[str, str]) -> None:
        number = max(self._table.rows, default=1) + 1
        self._table.rows[number] = [""] * len(self._table.header)
        self._fill(number, cells)

    def change(self, row: Row, cells: Mapping[str, str]) -> None:
        """A row that is left with nothing to say is removed."""
        self._fill(row.number, cells)
        about = {self._columns[key] for key in ("student", "item", "file", "line", "work")}
        if not any(c.strip() for i, c in enumerate(self._table.rows[row.number]) if i not in about):
            self._table.rows[row.number] = []

    def _fill(self, number: int, cells: Mapping[str, str]) -> None:
        for key, text in cells.items():
            self._table.rows[number][self._columns[key]] = text if key == "points" else inert(text)

    def save(self) -> None:
        """Return only once the new table is on the disk, and is known to be readable."""
        path = self._table.path
        unfinished = path.with_name(f".{path.name}.saving")
        try:
            with unfinished.open("wb") as file:
                file.write(as_csv([self._table.header, *filter(None, self._table.rows.values())]))
                file.flush()
                os.fsync(file.fileno())
            read_marks(marks_table(unfinished), [])
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
        if sys.platform != "win32":  # A new name is safe only once its folder is written too.
            for folder in path.absolute().parents[:2]:
                descriptor = os.open(folder, os.O_RDONLY)
                try:
                    os.fsync(descriptor)
                finally:
                    os.close(descriptor)


def _has_more_than_rows(table: Table) -> bool:
    text = text_of(table.path.read_bytes()) if table.path.exists() else ""
    first = (text or "").strip().partition("\n")[0]
    return bool(table.left_out or (first and not all(name in first for name in table.header)))
