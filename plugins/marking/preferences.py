"""What a marker's page must be like again after a reload, or a restart of the server."""

from collections.abc import Mapping, Sized
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from . import disk
from .state import Wording

KEYS = "asdfgqwert"


class Preferences(Struct, frozen=True):
    hide_names: bool = False
    keys: dict[str, Wording] = {}  # The comment that each key gives.


def read_preferences(table: Path) -> Preferences:
    try:
        return msgspec.json.decode(_file(table).read_bytes(), type=Preferences)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeError):
        return Preferences()


def write_preferences(table: Path, preferences: Preferences) -> None:
    disk.replace(_file(table), msgspec.json.encode(preferences))


def with_keys(preferences: Preferences, uses: Mapping[Wording, Sized]) -> Preferences:
    """A comment keeps its key for as long as any student has it."""
    keys = {key: wording for key, wording in preferences.keys.items() if wording in uses}
    for key in (key for key in KEYS if key not in keys and key in preferences.keys):
        # When a comment is changed everywhere, the newest comment is what it has become.
        if newest := next((each for each in reversed([*uses]) if each not in keys.values()), None):
            keys[key] = newest
    if free := [key for key in KEYS if key not in keys]:
        waiting = (wording for wording in uses if wording not in keys.values())
        keys |= zip(free, sorted(waiting, key=lambda each: -len(uses[each])), strict=False)
    return replace(preferences, keys=keys)


def _file(table: Path) -> Path:
    return table.with_name(f".{table.name}.page")
