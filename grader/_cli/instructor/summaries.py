"""What is printed while a class or a term is graded, and afterwards."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from grader._classroom.collecting.inputs import command_for
from grader._classroom.folder import CHANGES, MARKS, Record
from grader._classroom.output.publishing import Summary
from grader._classroom.output.score_changes import ScoreChange
from grader._plugins.contracts import Remark
from grader._support.errors import GraderFault
from grader._support.shell import as_typed
from grader._support.text import listing, printable
from grader._support.translation import local_number, tr, tr_n

MOST_LINES, MOST_NAMES = 15, 10


def graded_now(summary: Summary) -> str:
    return tr_n("{count} graded now", "{count} graded now", summary.graded)


@contextmanager
def progress(students: int) -> Iterator[Callable[[], object]]:
    # click's bar needs no thread, and threads do not mix with the forks that follow.
    with click.progressbar(
        length=students,
        label=tr("Grading"),
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
        update_min_steps=1 + students // 500,
    ) as bar:
        yield lambda: bar.update(1)


def conclude(summary: Summary, folder: Path, done: str) -> None:
    record = summary.record
    heading = tr_n(
        "{title}: {count} student (source: {source}), {done}",
        "{title}: {count} students (source: {source}), {done}",
        len(record.students),
        title=record.title,
        source=record.source,
        done=done,
    )
    say(", ".join([heading, *mean_of(record)]))
    list_remarks((*summary.problems, *summary.copies, *record.all_remarks))
    list_changes(summary.changes, folder)
    if record.absent:
        absent = listing((student for student, _ in record.absent), MOST_NAMES)
        say(tr("Nothing to grade from {students}", students=absent))
    if waiting := [each.student for each in record.students if each.to_mark]:
        say(
            tr(
                "Still to mark, and so left out of any upload: {students}",
                students=listing(waiting, MOST_NAMES),
            )
        )
        say(
            tr(
                "To mark them, run `grader review {folder}`, or put a table in {marks}",
                folder=as_typed(folder),
                marks=folder / MARKS,
            )
        )
    if record.gradebook and (held := [each.student for each in record.students if each.held]):
        say(
            tr(
                "In doubt, and so left out of the upload until you decide: {students}",
                students=listing(held, MOST_NAMES),
            )
        )
    if record.gradebook and (excused := [each.student for each in record.students if each.excused]):
        say(
            tr(
                "Excused, and so left out of the upload: {students}",
                students=listing(excused, MOST_NAMES),
            )
        )
    for label, name in ((tr("Class page"), "index.html"), (tr("Grades"), "grades.csv")):
        if (folder / name).exists():
            say(f"{label}: {folder / name}")
    for name in record.uploads:
        say(tr("To upload: {path}", path=folder / name))
    if record.in_term:
        say(tr("For the term's totals, run `{command}`", command=command_for(record, folder)))
    fail_if_unfinished(record.ungraded, bool(summary.problems))


def list_remarks(remarks: Sequence[Remark]) -> None:
    for what, why in remarks[:MOST_LINES]:
        say(f"  {what}: {why}")
    if len(remarks) > MOST_LINES:
        say("  " + tr("and {count} more, in index.html", count=len(remarks) - MOST_LINES))


def fail_if_unfinished(faults: Sequence[str], has_problems: bool) -> None:
    if faults:
        raise GraderFault(
            tr(
                "no grade for {students}; the class page says why, and the next run tries again",
                students=listing(faults, MOST_NAMES),
            )
        )
    if has_problems:
        raise GraderFault(
            tr("some work is not done, as listed above; the same command tries again")
        )


def mean_of(record: Record) -> Iterator[str]:
    """Until everyone is marked, the few who have a score are not typical of the class."""
    is_marking = any(each.to_mark for each in record.students)
    bases = (each.basis for each in record.students if each.basis)
    known = (b.checks for b in bases) if is_marking else (each.score for each in record.students)
    if not (scores := [score for score in known if score is not None]):
        return
    mean = sum(scores) / len(scores)
    if is_marking:
        most = record.max_score - sum(record.items.values())
        yield tr("mean {mean:.1f} of {most:g} from the checks", mean=mean, most=most)
    else:
        yield tr("mean {mean:.1f} of {most:g}", mean=mean, most=record.max_score)


def list_changes(changes: Sequence[ScoreChange], folder: Path) -> None:
    if changes:
        say(
            tr_n(
                "{count} score changed (see {path}):",
                "{count} scores changed (see {path}):",
                len(changes),
                path=folder / CHANGES,
            )
        )
    for student, was, now, why in changes[:MOST_LINES]:
        after = tr("no score") if now is None else local_number(f"{now:g}")
        say(f"  {student}: {local_number(f'{was:g}')} → {after}, {why}")
    if changes[MOST_LINES:]:
        say("  " + tr("and {count} more", count=len(changes) - MOST_LINES))


def say(line: str) -> None:
    click.echo(printable(line))
