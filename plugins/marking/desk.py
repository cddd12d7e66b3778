"""One marker's desk: the class as it is on the disk now, and the saving of their changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .changes import Change, edits_for
from .disk import stamp_of
from .journal import Entry, Journal
from .preferences import Preferences, preferences_for
from .state import State


class Desk:
    def __init__(self, folder: Path, table: Path) -> None:
        self._folder, self._table, self._journal = folder, table, Journal(table.parent)
        with self._journal.locked():
            self.state = State(folder, table)
        self.state.tables[table.name].require_writable()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Use the desk only inside this, so that no other marker writes meanwhile."""
        with self._journal.locked():
            self._catch_up()
            yield

    def save(self, change: Change) -> None:
        edits = edits_for(change, self.state)
        tables = [self.state.tables[name] for name in sorted({edit.table for edit in edits})]
        if untidy := [table for table in tables if not table.is_tidy]:
            for table in untidy:
                table.require_writable()
            for table in untidy:
                table.tidy()
            self._catch_up()
            edits = edits_for(change, self.state)  # The lines may have moved.
        for name in sorted({edit.table for edit in edits}):
            table, own = self.state.tables[name], [edit for edit in edits if edit.table == name]
            table.save(own)
            self._journal.add(Entry(name, table.stamp, stamp_of(table.path), own))
        self._catch_up()

    def preferences(self, hide_names: bool | None = None) -> Preferences:
        return preferences_for(self._table, self.state.uses, hide_names)

    def _catch_up(self) -> None:
        for entry in self._journal.news():
            self.state.take(entry)
        if not self.state.is_current():
            self.state = State(self._folder, self._table)
