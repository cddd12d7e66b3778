"""`grader grade`: a whole class."""

from __future__ import annotations

import sys
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader._support.errors import InputError
from grader._support.translation import tr, tr_n

from ..options import FOLDER, jobs_option, language_option, release_option, speak
from .report import conclude, say

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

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
@click.option("--cluster", metavar="ADDRESS", help="Grade on the cluster at this address.")
@click.option("--unconfined", is_flag=True, help="Grade even where code cannot be confined.")
def grade(assignment: str | None, **given: Any) -> None:
    """Grade a class.

    SUBMISSIONS is a folder or zip with a file or folder for each student, or a download from an
    LMS. Several are successive attempts, the earliest first. Running it again grades only what is
    new or has changed. The folder remembers its inputs, so --out alone repeats the last run.
    """
    from grader._classroom.collecting.inputs import Options, assignment_for, dropped_by, request_for
    from grader._classroom.run import grade_class
    from grader._model.kit import enclosing_kit

    found, options = assignment_for(assignment, Options(**given))
    speak(found.speaking())
    if kit := enclosing_kit(options.out.resolve()):
        raise InputError(
            tr(
                "{out} would hold the hidden checks, but students get {kit}; choose another --out",
                out=options.out,
                kit=kit,
            )
        )
    request = request_for(found, options)
    if request.remembered:
        tables = ", ".join(map(str, request.remembered))
        say(tr("Also using, from the earlier run: {tables}", tables=tables))
    if dropped := dropped_by(request):
        say(tr("No longer using: {inputs}", inputs=", ".join(map(str, dropped))))
    summary = grade_class(request, _progress)
    done = tr_n("{count} graded now", "{count} graded now", summary.graded)
    conclude(summary, options.out, done)


@contextmanager
def _progress(students: int) -> Iterator[Callable[[], object]]:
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
