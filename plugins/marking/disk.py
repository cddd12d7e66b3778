"""Writing a file so that a crash leaves all of a change or none, and noticing others' changes."""

import os
import sys
from pathlib import Path

BLOCK = 4096  # Bytes. A write that stays within one block of a file is not cut in two.
Stamp = tuple[int, int, int]


def stamp_of(path: Path) -> Stamp | None:
    try:
        about = path.stat()
    except FileNotFoundError:
        return None
    return about.st_ino, about.st_size, about.st_mtime_ns


def can_append(path: Path, content: bytes) -> bool:
    return path.stat().st_size % BLOCK + len(content) <= BLOCK and os.access(path, os.W_OK)


def append(path: Path, content: bytes) -> None:
    with path.open("ab") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def replace(path: Path, content: bytes) -> None:
    """Not `write_atomically`, whose unfinished file a run of `grader report` would clear away."""
    unfinished = path.with_name(f".{path.name}.saving")
    try:
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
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
