"""`grader grade` and `grader report`: a whole class."""

from pathlib import Path
from typing import Any

import click

from grader._classroom.collecting.inputs import (
    Options,
    assignment_for,
    changed_since,
    command_for,
    dropped_by,
    request_for,
)
from grader._classroom.folder import ClassFolder
from grader._classroom.output.publishing import report_class
from grader._classroom.run import grade_class
from grader._model.kit import require_outside_kits
from grader._support.translation import tr

from ..options import (
    FOLDER,
    cluster_option,
    jobs_option,
    language_option,
    release_option,
    speak,
    unconfined_option,
)
from .summaries import conclude, graded_now, progress, say

TABLE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("assignment", required=False)
@click.argument("submissions", nargs=-1, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=FOLDER, help="The folder for results and reports.")
@click.option(
    "--roster",
    "rosters",
    type=TABLE,
    multiple=True,
    help="A class list, to show who handed in nothing. May be repeated.",
)
@click.option("--gradebook", type=TABLE, help="A gradebook from your LMS, to fill in a copy of.")
@click.option("--column", metavar="NAME", help="The gradebook's column for this assignment.")
@click.option(
    "--adjustments",
    type=TABLE,
    multiple=True,
    help="A table of extensions, bonuses and score overrides. May be repeated.",
)
@click.option("--source", metavar="NAME", help="The layout of SUBMISSIONS, if not recognised.")
@click.option("--replace", is_flag=True, help="Forget the inputs of the earlier runs in --out.")
@language_option
@release_option
@jobs_option
@cluster_option
@unconfined_option
def grade(assignment: str | None, **given: Any) -> None:
    """Grade a class.

    SUBMISSIONS is a folder or zip with a file or folder for each student, or a download from an
    LMS. Several are successive attempts, the earliest first. Running it again grades only what is
    new or has changed. The folder remembers its inputs, so --out alone repeats the last run.
    """
    found, options = assignment_for(assignment, Options(**given))
    speak(found.speaking())
    require_outside_kits(options.out)
    request = request_for(found, options)
    if request.remembered:
        tables = ", ".join(map(str, request.remembered))
        say(tr("Also using, from the earlier run: {tables}", tables=tables))
    if dropped := dropped_by(request):
        say(tr("No longer using: {inputs}", inputs=", ".join(map(str, dropped))))
    summary = grade_class(request, progress)
    conclude(summary, options.out, graded_now(summary))


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@language_option
@release_option
@jobs_option
def report(folder: Path, language: str | None, release: bool, jobs: int | None) -> None:
    """Write a graded class's reports again, with the marks in DIR/marks.

    Needs only DIR, the --out of `grader grade`, and runs no student code.
    """
    speak_for_class(folder, language)
    summary = report_class(folder, release=release, processes=jobs)
    if summary.record.inputs and (changed := changed_since(summary.record.inputs, folder)):
        say(
            tr(
                "Changed since the grading, and not used until you run `{command}`: {inputs}",
                command=command_for(summary.record, folder),
                inputs=", ".join(map(str, changed)),
            )
        )
    conclude(summary, folder, tr("reports rewritten"))


def speak_for_class(folder: Path, language: str | None) -> None:
    speak(ClassFolder(folder).speaking(language))
