"""A file or a folder for each student."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader import Handin, Person, Source

from .files import NO_TIMES, loose, whole, work_suffix


def read(entries: Sequence[Path]) -> Iterator[Handin | tuple[str, str]]:
    for entry in entries:
        name = entry.name
        if entry.is_dir():
            student, reader = name, whole(entry)
        elif entry.is_file() and (suffix := work_suffix(name)):
            student = name.removesuffix(suffix).removesuffix(".py")
            reader = whole(entry) if suffix.lower() == ".zip" else loose({name.lstrip("."): entry})
        else:
            yield name, "is not graded: it is not a file of code, a notebook, a zip or a folder"
            continue
        yield Handin(student, name, reader, Person(student, {"student": student}))


SOURCE = Source("folder", None, read, f"a plain folder gives no trustworthy time, so {NO_TIMES}")
