"""`grader report`, and the summary that it shares with `grader grade`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._support.errors import GraderFault

from .options import FOLDER, jobs_option, release_option

if TYPE_CHECKING:
    from grader._classroom.publishing import Summary

MOST_LINES, MOST_NAMES = 15, 10


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@release_option
@jobs_option
def report(folder: Path, release: bool, jobs: int | None) -> None:
    """Write a graded class's reports again, with the marks in DIR/marks.

    Needs only DIR, the --out of `grader grade`, and runs no student code.
    """
    from grader._classroom.reporting import report_class

    conclude(report_class(folder, release=release, processes=jobs), folder, "reports rewritten")


def conclude(summary: Summary, folder: Path, done: str) -> None:
    from grader._intake.names import listing

    record = summary.record
    scores = [graded.score for graded in record.students if graded.score is not None]
    blank = [each.student for each in record.students if each.score is None and not each.to_mark]
    mean = f", mean {sum(scores) / len(scores):.1f} of {record.max_score:g}" if scores else ""
    count = f"{len(record.students)} student{'s' * (len(record.students) != 1)}"
    say(f"{record.title}: {count} (source: {record.source}), {done}{mean}")
    remarks = (*summary.problems, *record.remarks, *record.mark_remarks, *record.upload_remarks)
    for what, why in remarks[:MOST_LINES]:
        say(f"  {what}: {why}")
    if len(remarks) > MOST_LINES:
        say(f"  and {len(remarks) - MOST_LINES} more, on the class page")
    if record.absent:
        say(f"Nothing to grade from {listing((s for s, _ in record.absent), MOST_NAMES)}")
    if waiting := [each.student for each in record.students if each.to_mark]:
        say(f"Still to mark, and so left out of any upload: {listing(waiting, MOST_NAMES)}")
        say(f"To mark them, run `grader review {folder}`, or put a table in {folder / 'marks'}")
    for label, name in (("Class page", "index.html"), ("Grades", "grades.csv")):
        if (folder / name).exists():
            say(f"{label}: {folder / name}")
    for name in record.uploads if record.gradebook else ():
        say(f"To upload: {folder / name}")
    if blank:
        raise GraderFault(
            f"no grade for {listing(blank, MOST_NAMES)}; the class page says why, "
            "and the next `grader grade` tries again"
        )
    if summary.problems:
        raise GraderFault("some work is not done, as listed above; the same command tries again")


def say(line: str) -> None:
    from grader._intake.names import printable

    click.echo(printable(line))
