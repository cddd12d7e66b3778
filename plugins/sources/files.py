"""What the sources share: reading a student's work from a folder, or from loose files."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from grader import InputError, Submission, read_submission, submission_from

Reader = Callable[[datetime | None], Submission]

MAX_BYTES = 50_000_000
# Browsers add .txt and .json to code. Whatever else a name holds is for the engine to judge.
_SUFFIX = re.compile(r"(\.[\w+]+)(?:[^.]{0,6}\.(?:txt|json))?\Z", re.IGNORECASE)
NO_TIMES = "no late penalty is applied, except where the adjustments give a `submitted` time"


def work_suffix(name: str) -> str:
    """Return the end of a name that makes it code or a zip, or else nothing."""
    if name.lower().endswith(".zip"):
        return name[-4:]
    found = _SUFFIX.search(name)
    return found[0] if found and _is_code(found[1]) else ""


@lru_cache(maxsize=256)
def _is_code(suffix: str) -> bool:
    """Ask the engine, which knows the installed languages."""
    return bool(submission_from("", {f"file{suffix}": b""}).files)


def whole(path: Path) -> Reader:
    """Read a folder or a zip."""

    def read(deadline: datetime | None) -> Submission:
        if not os.access(path, os.R_OK):  # Not the student's doing, so not a zero.
            raise InputError("you have no permission to read it")
        return read_submission(path)

    return read


def loose(files: Mapping[str, Path]) -> Reader:
    """Read just these files, under the given names. Those beside them are classmates'."""

    def read(deadline: datetime | None) -> Submission:
        try:
            sizes = {name: path.stat().st_size for name, path in files.items()}
            return gather(sizes, lambda names: (files[name].read_bytes() for name in names))
        except OSError as error:
            raise InputError(f"it cannot be opened ({error.strerror})") from None

    return read


def nothing(why: str) -> Reader:
    def read(deadline: datetime | None) -> Submission:
        raise InputError(why)

    return read


def gather(sizes: Mapping[str, int], fetch: Callable[[list[str]], Iterable[bytes]]) -> Submission:
    """Fetch only what may be code, and only so much. Other files are there by name alone."""
    wanted, too_much, total = [], [], 0
    for name in sorted(filter(work_suffix, sizes), key=lambda name: (name.count("/"), sizes[name])):
        if total + sizes[name] > MAX_BYTES:
            too_much.append(name)
        else:
            wanted.append(name)
            total += sizes[name]
    files = {name: b"" for name in sizes if not work_suffix(name)}
    submission = submission_from("", files | dict(zip(wanted, fetch(wanted), strict=True)))
    if too_much:
        which = f"{too_much[0]!r}" + (f" and {len(too_much) - 1} more" if too_much[1:] else "")
        return noted(submission, f"left out, being past the {MAX_BYTES // 10**6} MB limit: {which}")
    return submission


def noted(submission: Submission, note: str) -> Submission:
    return replace(submission, notes=(*submission.notes, note))
