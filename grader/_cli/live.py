"""Showing on a terminal how far `grader check` has come, and each verdict once it is known."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from shutil import get_terminal_size

import click

from grader._pipeline.grade import Listener, Progress
from grader._support.translation import tr, tr_n


@contextmanager
def live_progress() -> Iterator[Listener]:
    if not sys.stderr.isatty():
        yield lambda progress: None
        return
    screen = _Screen()
    try:
        yield screen.show
    finally:
        screen.rewrite("")
        if screen.has_verdicts:
            click.echo(err=True)


class _Screen:
    """Verdicts stay. The last line is rewritten, with carriage returns, which any console has."""

    def __init__(self) -> None:
        self.has_verdicts = self._has_failed = False
        self._width = 0

    def show(self, progress: Progress) -> None:
        if progress.done < progress.checks:
            step = tr(
                "{function}, check {number} of {count}",
                function=progress.function,
                number=progress.done + 1,
                count=progress.checks,
            )
            self.rewrite(f"{step}: {' '.join(tr(progress.title).split())}")
            return
        self.has_verdicts = True
        self._has_failed |= progress.passed < progress.checks
        self.rewrite("")
        click.echo(_verdict(progress), err=True)
        if self._has_failed:
            self.rewrite(tr("Looking for the cause..."))

    def rewrite(self, line: str) -> None:
        room = get_terminal_size().columns - 1
        line = line if len(line) <= room else f"{line[: room - 3]}..."
        click.echo(f"\r{' ' * self._width}\r{line}", nl=False, err=True)
        self._width = len(line)


def _verdict(progress: Progress) -> str:
    label, colour, text = tr("Passed"), "green", progress.function
    if progress.passed < progress.checks:
        label, colour = tr("Not passed"), "red"
        text = tr_n(
            "{function}: {passed} of {count} check passed",
            "{function}: {passed} of {count} checks passed",
            progress.checks,
            function=progress.function,
            passed=progress.passed,
        )
    return f"{click.style(label.upper(), fg=colour, bold=True)}  {text}"
