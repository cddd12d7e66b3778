"""A file or a folder for each student."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader import Handin, Person, Source
from grader.provisional.support import LeftOut
from grader.translation import phrase, tr

from .files import loose, whole, work_suffix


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
)
