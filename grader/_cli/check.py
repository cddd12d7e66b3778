"""`grader check`: grade one submission."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._plugins.registry import choose, installed
from grader._support.translation import tr

from .options import (
    FAULT,
    FULL_MARKS,
    LESS,
    language_option,
    only_option,
    seed_option,
    speak,
)

if TYPE_CHECKING:
    from grader._model.result import Result
    from grader._model.submission import Submission
    from grader._model.suite import Suite
    from grader._plugins.contracts import Reporter

    Output = tuple[Reporter, Path | None]


@click.command()
@click.argument("assignment", required=False)
@click.argument("path", type=click.Path(path_type=Path), required=False)
@only_option
@seed_option
@language_option
@click.option("--jobs", "-j", type=click.IntRange(1, 1024), hidden=True, expose_value=False)
@click.option(
    "--format",
    "formats",
    multiple=True,
    metavar="NAME[=FILE]",
    help="Write this format to stdout, or to FILE. May be repeated. `grader plugins` lists them.",
)
@click.option("--html", metavar="FILE", help="Also write the report as a web page.")
@click.option("--release", is_flag=True, help="Show the details of hidden checks.")
@click.option("--watch", is_flag=True, help="Grade again whenever a file is saved.")
def check(
    assignment: str | None,
    path: Path | None,
    only: tuple[str, ...],
    seed: int | None,
    language: str | None,
    formats: tuple[str, ...],
    html: str | None,
    release: bool,
    watch: bool,
) -> None:
    """Grade one file, folder or zip.

    PATH is the current folder unless given. In a kit, ASSIGNMENT may be left out too.

    Exits with 0 for full marks, 1 for less, 2 for a usage error and 3 for a fault of the grader.
    """
    from msgspec.structs import replace

    from grader._assignments.finding import find_assignment
    from grader._intake.reading import read_submission
    from grader._pipeline.suites import partial_suite
    from grader._runtime.python.launching import launcher_for

    from .in_kit import assignment_and_work

    outputs = _outputs([*formats, *([f"html={html}"] if html else [])])
    reference, work = assignment_and_work(assignment, path, language)
    found = find_assignment(reference, language)
    speak(found.speaking())
    submission = read_submission(work)  # A mistyped path should not wait for a build.
    launcher_for(found)  # Starts beside us, while the suite loads.
    suite = partial_suite(found, seed, only)

    typed = [assignment, path, *(["--seed", seed] if seed is not None else [])]
    if language:
        typed += ["--language", language]
    if release:
        typed.append("--release")
    arguments = tuple(str(each) for each in typed if each is not None)

    def once(submission: Submission) -> int:
        result = _graded(suite, submission, only)
        return _report(suite, replace(result, check_arguments=arguments), outputs, release=release)

    code = once(submission)
    if watch:
        from .watch import on_each_change

        on_each_change(work, submission, once)
    raise click.exceptions.Exit(code)


def _graded(suite: Suite, submission: Submission, only: tuple[str, ...]) -> Result:
    from grader._pipeline.grade import graded

    from .live import live_progress

    with live_progress() as listen:
        return graded(suite, submission, only, minimise=True, listen=listen)


def _outputs(requests: list[str]) -> list[Output]:
    reporters = installed().provided("grader_reporters")
    pairs = [request.partition("=")[::2] for request in requests]
    if all(file for _, file in pairs):
        pairs.append(("text", ""))
    return [
        (choose("format", name, reporters), Path(file) if file else None) for name, file in pairs
    ]


def _report(suite: Suite, result: Result, outputs: list[Output], *, release: bool) -> int:
    from grader._model.result import student_view

    shown = student_view(result, release=release)
    for reporter, file in sorted(outputs, key=lambda output: output[1] is not None):
        text = reporter.render(shown).removesuffix("\n")
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(click.unstyle(text) + "\n", encoding="utf-8")
        else:
            click.echo(text, color=False if os.environ.get("NO_COLOR") else None)
    _warn(suite, result, release=release)
    if result.score is None:
        return FAULT
    # A kit may hold only samples that are worth no points.
    is_right = result.max_score or all(c.status in ("passed", "unjudged") for c in result.checks)
    return FULL_MARKS if result.score == result.max_score and is_right else LESS


def _warn(suite: Suite, result: Result, *, release: bool) -> None:
    from grader._runtime.python.launching import launcher_for
    from grader._runtime.python.self_test import self_test
    from grader._sandbox.protections import gap

    if result.score is None:
        secret = {flag for c in result.checks if c.hidden and not release for flag in c.flags}
        withheld = tr("a hidden check is involved; --release shows how")
        for flag in dict.fromkeys(withheld if flag in secret else flag for flag in result.flags):
            # Flags may quote what a student returned.
            click.echo(
                tr("grader: a fault of the grader: {flag}", flag=ascii(flag)[1:-1]), err=True
            )
    elif problem := gap(self_test(launcher_for(suite.assignment))):
        click.echo(
            tr("grader: unconfined: {problem}; check only code that you trust", problem=problem),
            err=True,
        )
