"""Files that are there whole or not at all, and locks that are freed however a process ends."""

import math
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

UNFINISHED = f".{'[0-9a-f]' * 16}.partial"  # Matches what a killed process leaves.

_PREFIX, _SUFFIX = "algograder-", ".in-use"


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file, and its folders, so that no reader ever sees a part of it."""
    with open_atomically(path) as file:
        file.write(content)


@contextmanager
def open_atomically(path: Path) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        with unfinished.open("wb") as file:
            yield file
        unfinished.replace(path)
    except BaseException as error:
        with suppress(OSError):
            unfinished.unlink()
        if isinstance(error, OSError) and error.filename in (None, str(unfinished)):
            error.filename = str(path)  # A failed write names no file by itself.
        raise


def try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def wait_for_lock(descriptor: int, seconds: float = math.inf) -> bool:
    limit = time.monotonic() + seconds
    while not try_lock(descriptor):
        if time.monotonic() > limit:
            return False
        time.sleep(0.01)
    return True


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """Give a private folder. If this process is killed, `remove_abandoned` knows it."""
    descriptor, name = tempfile.mkstemp(_SUFFIX, _PREFIX)
    lock = Path(name)
    folder = lock.with_suffix("")
    try:
        try_lock(descriptor)
        folder.mkdir(0o700)  # Only now, so a folder whose lock is free is always abandoned.
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        os.close(descriptor)
        if not folder.exists():
            lock.unlink(missing_ok=True)


def remove_abandoned() -> None:
    """Remove the temporary folders of this user's killed runs."""
    for lock in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*{_SUFFIX}"):
        folder = lock.with_suffix("")
        with suppress(OSError):
            if sys.platform != "win32" and lock.lstat().st_uid != os.getuid():
                continue
            with lock.open("r+b") as file:
                if not (folder.is_dir() and try_lock(file.fileno())):
                    continue
                shutil.rmtree(folder)
            lock.unlink()
