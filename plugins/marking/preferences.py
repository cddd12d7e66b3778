"""What a marker's page must be like again after a reload, or a restart of the server."""

from collections.abc import Mapping, Sized
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from . import disk
from .state import Wording

KEYS = "asdfgqwert"


class Preferences(Struct, frozen=True):
    hide_names: bool = False
    keys: dict[str, Wording] = {}  # The comment that each key gives.


def preferences_for(
    table: Path, uses: Mapping[Wording, Sized], hide_names: bool | None = None
) -> Preferences:
    """Read them, and store whatever `uses` and `hide_names` change."""
    file, stored = table.with_name(f".{table.name}.page"), Preferences()
    with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeError):
        stored = msgspec.json.decode(file.read_bytes(), type=Preferences)
    current = Preferences(
        stored.hide_names if hide_names is None else hide_names, _keys(stored, uses)
    )
    if hide_names is not None:
        disk.replace(file, msgspec.json.encode(current))
    elif current != stored:
        with suppress(OSError):  # A mark that was saved must not be reported as lost.
            disk.replace(file, msgspec.json.encode(current))
    return current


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
