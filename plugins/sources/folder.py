"""A file or a folder for each student, and the reading of those, which every source shares."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import takewhile
from pathlib import Path

from msgspec.structs import replace

from grader import Handin, InputError, Person, Source, Submission, read_submission, submission_from
from grader.provisional.support import LeftOut, is_code
from grader.translation import phrase, tr

from .lookalikes import misfit

Reader = Callable[[datetime | None], Submission]

MAX_BYTES = 50_000_000
MAX_OTHER_FILES = 1_000
# Browsers add .txt and .json to code. Whatever else a name holds is for the engine to judge.
_SUFFIX = re.compile(r"(\.[\w+]+)(?:[^.]{0,6}\.(?:txt|json))?\Z", re.IGNORECASE)


def read(entries: Sequence[Path]) -> Iterator[Handin | tuple[str, str]]:
    for entry in entries:
        name = entry.name
        if entry.is_dir():
            student, reader = name, whole(entry)
        elif entry.is_file() and (suffix := work_suffix(name)):
            student = name.removesuffix(suffix).removesuffix(".py")
            reader = whole(entry) if suffix.lower() == ".zip" else loose({name.lstrip("."): entry})
        else:
            yield LeftOut(name, tr("it is not a file of code, a notebook, a zip or a folder"))
            continue
        yield Handin(student, name, reader, Person(student, {"student": student}))


SOURCE = Source(
    "folder",
    None,
    read,
    phrase(
        "a plain folder gives no trustworthy time, so no late penalty is applied, "
        "except where the adjustments give a `submitted` time"
    ),
    misfit=misfit,
)


def work_suffix(name: str) -> str:
    """Return the end of a name that makes it code or a zip, or else nothing."""
    if name.lower().endswith(".zip"):
        return name[-4:]
    found = _SUFFIX.search(name)
    return found[0] if found and is_code(found[1]) else ""


def are_most(known: Collection[Path], entries: Sequence[Path]) -> bool:
    """Whether they outnumber the other entries that could be someone's work."""
    others = [e for e in entries if e not in known and (e.is_dir() or work_suffix(e.name))]
    return len(known) > len(others)


def whole(path: Path) -> Reader:
    """Read a folder or a zip."""

    def read(deadline: datetime | None) -> Submission:
        if not os.access(path, os.R_OK):  # Not the student's doing, so not a zero.
            raise InputError(tr("you have no permission to read it"))
        return read_submission(path)

    return read


def loose(files: Mapping[str, Path]) -> Reader:
    """Read just these files, under the given names. Those beside them are classmates'."""

    def read(deadline: datetime | None) -> Submission:
        try:
            sizes = {name: path.stat().st_size for name, path in files.items()}
            return gather(sizes, lambda names: (files[name].read_bytes() for name in names))
        except OSError as error:
            raise InputError(tr("it cannot be opened ({reason})", reason=error.strerror)) from None

    return read


def nothing(why: str) -> Reader:
    def read(deadline: datetime | None) -> Submission:
        raise InputError(why)

    return read


def gather(sizes: Mapping[str, int], fetch: Callable[[list[str]], Iterable[bytes]]) -> Submission:
    """Fetch only so much, and code first. Other files past that are there by name alone."""
    wanted, too_much, total = [], [], 0
    for name in sorted(filter(work_suffix, sizes), key=lambda name: (name.count("/"), sizes[name])):
        if total + sizes[name] > MAX_BYTES:
            too_much.append(name)
        else:
            wanted.append(name)
            total += sizes[name]
    files = {name: b"" for name in sizes if not work_suffix(name)}
    for name in sorted(files, key=lambda name: (name.count("/"), sizes[name]))[:MAX_OTHER_FILES]:
        if total + sizes[name] <= MAX_BYTES:
            wanted.append(name)
            total += sizes[name]
    submission = submission_from("", files | dict(zip(wanted, fetch(wanted), strict=True)))
    if too_much:
        which, rest = repr(too_much[0]), len(too_much) - 1
        if rest:
            which = tr("{names} and {count:,} more", names=which, count=rest)
        note = tr(
            "left out, being past the {limit} MB limit: {files}",
            limit=MAX_BYTES // 10**6,
            files=which,
        )
        return noted(submission, note)
    return submission


def noted(submission: Submission, note: str) -> Submission:
    return replace(submission, notes=(*submission.notes, note))


def shared_start(names: Iterable[str], separator: str) -> list[str]:
    """List the words that all the names begin with, short of their last."""
    columns = zip(*(name.split(separator)[:-1] for name in names), strict=False)
    return [words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns)]
