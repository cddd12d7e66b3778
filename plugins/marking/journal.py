"""How the markers' servers take turns, and tell each other what they saved.

The tables alone hold the marks. An entry that is lost only makes a server read them again.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from grader import InputError
from grader.provisional.support import wait_for_lock
from grader.translation import tr

from .disk import Stamp
from .open_table import Edit

PATIENCE = 30  # Seconds to wait for another marker's change.


class Entry(Struct, frozen=True):
    table: str
    before: Stamp | None
    after: Stamp | None
    edits: list[Edit]


class Journal:
    def __init__(self, folder: Path) -> None:
        self._folder, self._file, self._read = folder, folder / ".journal", 0
        self._turn = threading.Lock()
        with self.locked(), suppress(OSError):
            self._shared(self._file).write_bytes(b"")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One lock is for all the tables, as a change to one depends on what the others say."""
        self._folder.mkdir(exist_ok=True)
        with self._turn, self._shared(self._folder / ".lock").open("ab") as file:
            if not wait_for_lock(file.fileno(), PATIENCE):
                raise InputError(
                    tr("Another program is still writing {path}. Try again.", path=self._folder)
                )
            yield

    def add(self, entry: Entry) -> None:
        with suppress(OSError), self._shared(self._file).open("ab") as file:
            file.write(msgspec.json.encode(entry) + b"\n")

    def news(self) -> list[Entry]:
        with suppress(OSError, msgspec.DecodeError, UnicodeError), self._file.open("rb") as file:
            file.seek(self._read)
            content = file.read()
            self._read = self._file.stat().st_size  # Less, if a new server has emptied it.
            return msgspec.json.Decoder(Entry).decode_lines(content)
        return []

    def _shared(self, path: Path) -> Path:
        """Markers have logins of their own, so whoever may write the folder may write this."""
        if not path.exists():
            path.touch()
            with suppress(OSError):
                path.chmod(self._folder.stat().st_mode & 0o666)
        return path
