"""What plugins give to the engine through the hooks, and get from it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
    from datetime import datetime
    from pathlib import Path
    from typing import BinaryIO

    from grader._model.result import Result
    from grader._model.submission import Submission
    from grader._model.suite import Suite

Remark = tuple[str, str]  # (what, why), for the instructor.


class LeftOut(NamedTuple):
    """A source's remark on an entry that is nobody's work. The command says what follows."""

    what: str
    reason: str


class Reporter(NamedTuple):
    """A format for `grader check --format NAME`. `render` gets the student's view."""

    name: str
    render: Callable[[Result], str]


class KitTarget(NamedTuple):
    """Someone to write a kit for, with `grader kit --for NAME`.

    `arrange` gets the suite that is shipped and the plain kit's files by path: README.md, the
    starter, requirements.txt and the assignment folder `.grader`. It returns the files to write.
    """

    name: str
    arrange: Callable[[Suite, dict[str, bytes]], dict[str, bytes]]
    plugins: tuple[str, ...]  # The modules and packages to ship with the engine.
    advice: str = ""  # Tells the instructor what to do with it.
    private: bool = False  # Whether it holds the hidden checks and the second seed's cases.
    zipped: bool = False


class ClassRun(NamedTuple):
    """A graded class. Each call of `results` reads them from disk again, ordered by student."""

    folder: Path
    assignment: str
    title: str
    results: Callable[[], Iterator[Result]]
    # (student, name) for those on the roster who handed in nothing.
    absent: tuple[tuple[str, str], ...] = ()
    # (what, why) for whatever else the instructor should know, such as a file not graded.
    remarks: tuple[tuple[str, str], ...] = ()
    # The `Handin.origin` of each student who has work and a row in the gradebook.
    origins: Mapping[str, str] = {}
    release: bool = False  # Whether students are shown the hidden checks.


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

    A source that keeps every attempt yields a `Handin` for each, with the same `person.ids`. In
    place of `time` it gives `clock`, which has no zone and is read in the course's.
    """

    student: str
    origin: str
    read: Callable[[datetime | None], Submission]
    person: Person
    time: datetime | None = None
    late: bool = False
    clock: datetime | None = None


class Source(NamedTuple):
    """A layout of submissions. Both functions get the top-level entries, already unzipped.

    `read` accounts for every entry, with a `Handin` or a (what, why) remark. A source with no
    `recognises` is used when no other applies. `caveat` says why its times are not to be trusted.
    `read_branch` takes the place of `read` when the course names a branch or tag. `misfit` says
    why it may be the wrong source, if it may, where the instructor did not name it.
    """

    name: str
    recognises: Callable[[Sequence[Path]], bool] | None
    read: Callable[[Sequence[Path]], Iterable[Handin | Remark]]
    caveat: str = ""
    read_branch: Callable[[Sequence[Path], str], Iterable[Handin | Remark]] | None = None
    misfit: Callable[[Sequence[Path]], str] | None = None


class Gradebook(NamedTuple):
    """A kind of file for `--gradebook`.

    `people(path)` lists its students, or is None for a file of another kind.
    `fill(path, column, run, graded)` gets each result with the index of its person. It returns a
    writer for each file to upload, by name, and (what, why) remarks. It is first called with no
    results, so that it can raise `InputError` before any grading.
    `times(path)` gives, for each of the people, when they handed in and when their extension
    ends, as the file spells them. Either may be empty. `excused(path, column, run)` gives the
    indices of the people who are excused in that column.
    """

    name: str
    people: Callable[[Path], list[Person] | None]
    fill: Callable[
        [Path, str | None, ClassRun, Iterator[tuple[int, Result]]],
        tuple[Mapping[str, Callable[[BinaryIO], object]], list[Remark]],
    ]
    times: Callable[[Path], list[tuple[str, str]]] | None = None
    excused: Callable[[Path, str | None, ClassRun], list[int]] | None = None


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
