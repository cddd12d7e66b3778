"""`grader check --watch`."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from grader._intake.reading import read_submission
from grader._model.submission import Submission
from grader._support.errors import InputError
from grader._support.translation import tr

_PAUSE_SECONDS = 0.3


def on_each_change(path: Path, graded: Submission, regrade: Callable[[Submission], object]) -> None:
    """Read the work again and again, and grade it when it differs from what was last graded."""
    while True:
        click.echo(tr("Watching for changes. Ctrl-C stops."), err=True)
        graded = _changed(path, graded)
        click.clear()
        try:
            regrade(graded)
        except InputError as error:
            click.echo(f"grader: {error}", err=True)


def _changed(path: Path, graded: Submission) -> Submission:
    while True:
        time.sleep(_PAUSE_SECONDS)
        with suppress(InputError):  # Some editors remove a file before they write it.
            if (work := read_submission(path)).files != graded.files:
                return work
