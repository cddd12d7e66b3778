"""What the sources share: reading a student's work from a folder, or from loose files."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from grader import InputError, Submission, read_submission, submission_from

Reader = Callable[[datetime | None], Submission]

MAX_BYTES = 50_000_000
# Browsers add .txt and .json to code. Whatever else a name holds is for the engine to judge.
WORK = re.compile(r"\.(pyw?|ipynb)(.{0,6}\.(txt|json))?\Z|\.zip\Z", re.IGNORECASE)
NO_TIMES = "no late penalty is applied, except where the adjustments give a `submitted` time"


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
    for name in sorted(filter(WORK.search, sizes), key=lambda name: (name.count("/"), sizes[name])):
        if total + sizes[name] > MAX_BYTES:
            too_much.append(name)
        else:
            wanted.append(name)
            total += sizes[name]
    files = {name: b"" for name in sizes if not WORK.search(name)}
    submission = submission_from("", files | dict(zip(wanted, fetch(wanted), strict=True)))
    if too_much:
        which = f"{too_much[0]!r}" + (f" and {len(too_much) - 1} more" if too_much[1:] else "")
        return noted(submission, f"left out, being past the {MAX_BYTES // 10**6} MB limit: {which}")
    return submission


def noted(submission: Submission, note: str) -> Submission:
    return replace(submission, notes=(*submission.notes, note))
