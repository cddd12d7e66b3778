"""One marker's desk: the class as it is on the disk now, their preferences, and their changes."""

from collections.abc import Iterator, Mapping, Sized
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from . import disk
from .changes import Change, edits_for
from .disk import stamp_of
from .journal import Entry, Journal
from .state import State, Wording

KEYS = "asdfgqwert"


class Preferences(Struct, frozen=True):
    hide_names: bool = False
    keys: dict[str, Wording] = {}  # The comment that each key gives.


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
        """Read them, and store whatever `hide_names` and the comments in use change."""
        file, stored = self._table.with_name(f".{self._table.name}.page"), Preferences()
        with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeError):
            stored = msgspec.json.decode(file.read_bytes(), type=Preferences)
        is_hiding = stored.hide_names if hide_names is None else hide_names
        current = Preferences(is_hiding, _keys(stored, self.state.uses))
        if hide_names is not None:
            disk.replace(file, msgspec.json.encode(current))
        elif current != stored:
            with suppress(OSError):  # A mark that was saved must not be reported as lost.
                disk.replace(file, msgspec.json.encode(current))
        return current

    def _catch_up(self) -> None:
        for entry in self._journal.news():
            self.state.take(entry)
        if not self.state.is_current():
            self.state = State(self._folder, self._table)


def _keys(preferences: Preferences, uses: Mapping[Wording, Sized]) -> dict[str, Wording]:
    """A comment keeps its key for as long as any student has it."""
    keys = {key: wording for key, wording in preferences.keys.items() if wording in uses}
    for key in (key for key in KEYS if key not in keys and key in preferences.keys):
        # When a comment is changed everywhere, the newest comment is what it has become.
        if newest := next((each for each in reversed([*uses]) if each not in keys.values()), None):
            keys[key] = newest
    if free := [key for key in KEYS if key not in keys]:
        waiting = (wording for wording in uses if wording not in keys.values())
        keys |= zip(free, sorted(waiting, key=lambda each: -len(uses[each])), strict=False)
    return keys
