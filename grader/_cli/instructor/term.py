"""`grader term`: every week of a term, and the totals."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from grader._assignments.courses import read_term
from grader._assignments.finding import known
from grader._classroom.collecting.inputs import Options
from grader._classroom.output.publishing import Summary
from grader._classroom.term.publishing import TermSummary
from grader._classroom.term.record import read_record
from grader._classroom.term.run import grade_term
from grader._classroom.term.tables import TOTALS
from grader._classroom.term.weeks import Planned
from grader._model.kit import require_outside_kits
from grader._support.shell import as_typed
from grader._support.text import listing
from grader._support.translation import speaking, tr, tr_n

from ..options import FOLDER, cluster_option, jobs_option, language_option, speak, unconfined_option
from .summaries import (
    MOST_NAMES,
    fail_if_unfinished,
    graded_now,
    list_changes,
    list_remarks,
    mean_of,
    progress,
    say,
)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--out", required=True, type=FOLDER, help="The folder for the weeks and the totals.")
@click.option("--replace", is_flag=True, help="Go on even if a download has lost earlier work.")
@language_option
@jobs_option
@cluster_option
@unconfined_option
def term(file: Path, **given: Any) -> None:
    """Grade every week of a term, and work out the totals.

    FILE is the term's YAML file. Running it again grades only what is new or has changed, and
    passes over weeks that have no download yet.
    """
    options, found = Options(**given), read_term(file)
    options = replace(options, language=options.language or read_record(options.out).language)
    speak(speaking(known(options.language or found.settings.language)))
    require_outside_kits(options.out)
    summaries: dict[str, Summary] = {}

    def announce(week: Planned, summary: Summary | None) -> None:
        if summary:
            summaries[week.name] = summary
            _show_week(week.name, summary, options.out / week.name)
        elif week.awaited:
            say(tr("{week}: no download yet at {path}", week=week.name, path=week.awaited[0]))
        else:
            say(tr("{week}: has no `submissions` yet", week=week.name))

    summary = grade_term(found, options, progress, announce)
    _show_term(summary)
    faults = [f"{week}/{s}" for week, each in summaries.items() for s in each.record.ungraded]
    problems = [*summary.problems, *(p for each in summaries.values() for p in each.problems)]
    fail_if_unfinished(faults, bool(problems))


def _show_week(name: str, summary: Summary, folder: Path) -> None:
    record = summary.record
    heading = tr_n(
        "{week}: {count} student, {done}",
        "{week}: {count} students, {done}",
        len(record.students),
        week=name,
        done=graded_now(summary),
    )
    say(", ".join([heading, *mean_of(record)]))
    list_remarks(summary.copies)
    list_changes(summary.changes, folder)


def _show_term(summary: TermSummary) -> None:
    term, out = summary.term, summary.term.folder
    heading = tr_n(
        "{title}: {count} student, {final} with a final total",
        "{title}: {count} students, {final} with a final total",
        len(term.students),
        title=term.title,
        final=sum(each.is_final for each in term.students),
    )
    say(heading)
    of_weeks = ((f"{week.name}, {what}", why) for week in term.weeks for what, why in week.remarks)
    list_remarks((*summary.problems, *summary.copies, *term.remarks, *of_weeks))
    for index, week in enumerate(term.weeks):
        if week.to_mark:
            say(tr("To mark: `grader review {folder}`", folder=as_typed(out / week.name)))
        states = ((each.student, each.weeks[index].state) for each in term.students)
        if waiting := [student for student, state in states if state in ("in doubt", "no grade")]:
            students = listing(waiting, MOST_NAMES)
            say(tr("To decide in {week}: {students}", week=week.name, students=students))
    if (out / "index.html").exists():
        say(tr("Term page: {path}", path=out / "index.html"))
    say(tr("Totals: {path}", path=out / TOTALS))
    for path in summary.uploads:
        say(tr("To upload: {path}", path=path))
