"""`grader report`, and the summary that it shares with `grader grade`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._support.errors import GraderFault
from grader._support.shell import as_typed
from grader._support.text import listing, printable
from grader._support.translation import local_number, tr, tr_n

from ..options import FOLDER, jobs_option, language_option, release_option, speak

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from grader._classroom.folder import Record
    from grader._classroom.output.publishing import Summary
    from grader._classroom.output.score_changes import ScoreChange

MOST_LINES, MOST_NAMES = 15, 10


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@language_option
@release_option
@jobs_option
def report(folder: Path, language: str | None, release: bool, jobs: int | None) -> None:
    """Write a graded class's reports again, with the marks in DIR/marks.

    Needs only DIR, the --out of `grader grade`, and runs no student code.
    """
    from grader._classroom.collecting.inputs import changed_since
    from grader._classroom.output.reporting import report_class

    speak_for_class(folder, language)
    summary = report_class(folder, release=release, processes=jobs)
    if summary.record.inputs and (changed := changed_since(summary.record.inputs, folder)):
        say(
            tr(
                "Changed since the grading, and not used until you run "
                "`grader grade --out {folder}`: {inputs}",
                folder=as_typed(folder),
                inputs=", ".join(map(str, changed)),
            )
        )
    conclude(summary, folder, tr("reports rewritten"))


def speak_for_class(folder: Path, language: str | None) -> None:
    from grader._classroom.folder import ClassFolder

    speak(ClassFolder(folder).speaking(language))


def conclude(summary: Summary, folder: Path, done: str) -> None:
    record = summary.record
    blank = [each.student for each in record.students if each.score is None and not each.to_mark]
    heading = tr_n(
        "{title}: {count} student (source: {source}), {done}",
        "{title}: {count} students (source: {source}), {done}",
        len(record.students),
        title=record.title,
        source=record.source,
        done=done,
    )
    say(", ".join([heading, *_mean(record)]))
    of_the_run = (*summary.problems, *summary.copies)
    remarks = (*of_the_run, *record.remarks, *record.mark_remarks, *record.upload_remarks)
    for what, why in remarks[:MOST_LINES]:
        say(f"  {what}: {why}")
    if len(remarks) > MOST_LINES:
        say("  " + tr("and {count} more, on the class page", count=len(remarks) - MOST_LINES))
    _list_changes(summary.changes, folder)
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
                marks=folder / "marks",
            )
        )
    if record.gradebook and (held := [each.student for each in record.students if each.held]):
        say(
            tr(
                "In doubt, and so left out of the upload until you decide: {students}",
                students=listing(held, MOST_NAMES),
            )
        )
    for label, name in ((tr("Class page"), "index.html"), (tr("Grades"), "grades.csv")):
        if (folder / name).exists():
            say(f"{label}: {folder / name}")
    for name in record.uploads:
        say(tr("To upload: {path}", path=folder / name))
    if blank:
        raise GraderFault(
            tr(
                "no grade for {students}; the class page says why, "
                "and the next `grader grade` tries again",
                students=listing(blank, MOST_NAMES),
            )
        )
    if summary.problems:
        raise GraderFault(
            tr("some work is not done, as listed above; the same command tries again")
        )


def _mean(record: Record) -> Iterator[str]:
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


def _list_changes(changes: Sequence[ScoreChange], folder: Path) -> None:
    from grader._classroom.folder import CHANGES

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
