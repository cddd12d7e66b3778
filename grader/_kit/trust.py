"""Telling the kits that this user wrote from those that a student may have edited."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from grader._model.kit import FOLDER, MANIFEST
from grader._model.submission import digest_of
from grader._support.cache import cache_folder
from grader._support.files import write_atomically

_MOST_BYTES = 500_000_000


def trust(files: Mapping[str, bytes]) -> None:
    with suppress(OSError):  # Then the kit only has to be named.
        write_atomically(_note_of(files), b"")


def is_trusted(kit: Path) -> bool:
    paths = [path for path in (kit / FOLDER).rglob("*") if path.is_symlink() or not path.is_dir()]
    if any(path.is_symlink() or not path.is_file() for path in paths):
        return False
    if sum(path.stat().st_size for path in paths) > _MOST_BYTES:
        return False
    return _note_of({p.relative_to(kit).as_posix(): p.read_bytes() for p in paths}).is_file()


def _note_of(files: Mapping[str, bytes]) -> Path:
    """Leave out what is never loaded, and the line ends that a checkout may change."""
    loaded = {
        name: content.replace(b"\r\n", b"\n")
        for name, content in files.items()
        if name != MANIFEST and not name.endswith(".whl")
    }
    return cache_folder() / "kits" / digest_of(loaded)
