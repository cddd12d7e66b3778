"""What sources, gradebooks and executors give to a class run, and get from it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
    from datetime import datetime
    from pathlib import Path
    from typing import BinaryIO

    from .._hooks import ClassRun
    from .._result import Result
    from .._submission import Submission

Remark = tuple[str, str]  # (what, why), for the instructor.


class Person(NamedTuple):
    """Someone in a class. `ids` are by kind, such as {"email": ..., "canvas": ...}.

    Records are matched by an id of the same kind; failing that by any id, and then by name,
    provided that no id of one kind differs. Write a number that means nothing outside its own
    system as `KIND:NUMBER`, so that it equals no other id.
    """

    name: str
    ids: Mapping[str, str]
    group: str = ""


class Handin(NamedTuple):
    """One student's work, not yet read.

    `student` is made safe and unique, and names their files. `origin` says where the work is.
    `read` gets the student's deadline, if any, and raises `InputError` if there is nothing to
    grade. `late` is for a source that knows that much, but not the `time`.
    """

    student: str
    origin: str
    read: Callable[[datetime | None], Submission]
    person: Person
    time: datetime | None = None
    late: bool = False


class Source(NamedTuple):
    """A layout of submissions. Both functions get the top-level entries, already unzipped.

    `read` accounts for every entry, with a `Handin` or a (what, why) remark. A source with no
    `recognises` is used when no other applies. `caveat` says why its times are not to be trusted.
    `read_branch` takes the place of `read` when the course names a branch or tag.
    """

    name: str
    recognises: Callable[[Sequence[Path]], bool] | None
    read: Callable[[Sequence[Path]], Iterable[Handin | Remark]]
    caveat: str = ""
    read_branch: Callable[[Sequence[Path], str], Iterable[Handin | Remark]] | None = None


class Gradebook(NamedTuple):
    """A kind of file for `--gradebook`.

    `people(path)` lists its students, or is None for a file of another kind.
    `fill(path, column, run, graded)` gets each result with the index of its person. It returns a
    writer for each file to upload, by name, and (what, why) remarks. It is first called with no
    results, so that it can raise `InputError` before any grading.
    `times(path)` gives, for each of the people, when they handed in and when their extension
    ends, as the file spells them. Either may be empty.
    """

    name: str
    people: Callable[[Path], list[Person] | None]
    fill: Callable[
        [Path, str | None, ClassRun, Iterator[tuple[int, Result]]],
        tuple[Mapping[str, Callable[[BinaryIO], object]], list[Remark]],
    ]
    times: Callable[[Path], list[tuple[str, str]]] | None = None


class Executor(NamedTuple):
    """A place to grade. One that is `remote` serves `--cluster`, and needs no shared disk.

    `run(task, jobs, processes, address)` takes jobs as it has room for them, and yields each with
    what `task(job)` returned or raised, in any order. `task` and the jobs can be pickled. `task`
    is large, so send it once to each process, and call it there from one thread. If it has a
    method `close`, call that before such a process ends.
    """

    name: str
    run: Callable[
        [Callable[[Any], Any], Iterator[Any], int | None, str | None],
        Generator[tuple[Any, Any], None, None],
    ]
    remote: bool = False
