"""`grader check`: grade one submission, once or whenever it is saved."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import click
from msgspec.structs import replace

from grader._assignments.finding import (
    find_assignment,
    installed_assignments,
    is_assignment_reference,
    known,
)
from grader._intake.reading import read_submission
from grader._model.kit import FOLDER, enclosing_kit, read_manifest
from grader._model.result import Result, student_view
from grader._model.submission import Submission
from grader._model.suite import Suite
from grader._pipeline.grade import graded
from grader._pipeline.suites import partial_suite
from grader._plugins.contracts import Reporter
from grader._plugins.registry import choose, installed
from grader._runtime.python.sandboxes import launcher_for
from grader._runtime.python.self_test import self_test
from grader._sandbox.protections import gap
from grader._support.errors import InputError
from grader._support.shell import as_typed
from grader._support.translation import ENGLISH, phrase, speaking, tr

from .live import live_progress
from .options import (
    FAULT,
    FULL_MARKS,
    LESS,
    language_option,
    only_option,
    seed_option,
    speak,
)

Output = tuple[Reporter, Path | None]

_PAUSE_SECONDS = 0.3


@click.command()
@click.argument("assignment", required=False)
@click.argument("path", type=click.Path(path_type=Path), required=False)
@only_option
@seed_option
@language_option
# One submission is graded on one core, but a script may pass this to every command.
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
        with live_progress() as listen:
            result = graded(suite, submission, only, minimise=True, listen=listen)
        return _report(suite, replace(result, check_arguments=arguments), outputs, release=release)

    code = once(submission)
    if watch:
        on_each_change(work, submission, once)
    raise click.exceptions.Exit(code)


def _outputs(requests: list[str]) -> list[Output]:
    reporters = installed().provided("grader_reporters")
    pairs = [request.partition("=")[::2] for request in requests]
    if all(file for _, file in pairs):
        pairs.append(("text", ""))
    return [
        (choose("format", name, reporters), Path(file) if file else None) for name, file in pairs
    ]


def _report(suite: Suite, result: Result, outputs: list[Output], *, release: bool) -> int:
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


def assignment_and_work(
    assignment: str | None, path: Path | None, language: str | None
) -> tuple[str | Path, Path]:
    """This runs before the command has set its language, so each error sets its own."""
    kit = enclosing_kit(Path.cwd())
    # An instructor who names an assignment inside a student's clone must get their own.
    if assignment and (not kit or _names_an_assignment(assignment, kit)):
        return assignment, path or Path()
    if not kit:
        problem = phrase(
            "this folder is not in a kit, so name the assignment: grader check ASSIGNMENT [PATH]"
        )
        with speaking(known(language or ENGLISH)):
            raise InputError(tr(problem))
    name = read_manifest(kit).assignment
    if find_spec("grader._kit"):  # Only an instructor has this, and much to lose.
        _require_trusted(kit, language)
    if not assignment or assignment == name:
        return kit / FOLDER, path or kit
    if path:
        problem = phrase("this kit is for {name}, not {given}; run `grader check [PATH]`")
    elif not Path(assignment).exists():
        problem = phrase(
            "{given} does not exist; `grader check` alone grades your work in this kit"
        )
    else:
        return kit / FOLDER, Path(assignment)
    with find_assignment(kit / FOLDER, language).speaking():
        raise InputError(tr(problem, name=name, given=assignment))


def _names_an_assignment(reference: str, kit: Path) -> bool:
    """Whatever lies in a kit is a student's work, even if it looks like an assignment."""
    path = Path(reference).absolute()
    is_work = path.is_relative_to(kit) and ".." not in path.parts and path != kit / FOLDER
    if reference in installed_assignments():
        return True
    return not (is_work or path.resolve() == kit) and is_assignment_reference(reference)


def _require_trusted(kit: Path, language: str | None) -> None:
    from grader._kit.writing import is_trusted

    if is_trusted(kit):
        return
    with speaking(known(language or ENGLISH)):
        raise InputError(
            tr(
                "this kit is not as `grader kit` wrote it here, and its own code would run "
                "unconfined; name your assignment, as in `grader check ASSIGNMENT .`, "
                "or run `grader check {folder}` if you trust it",
                folder=as_typed(os.path.relpath(kit / FOLDER)),
            )
        )


def on_each_change(path: Path, graded: Submission, regrade: Callable[[Submission], object]) -> None:
    """Read the work again and again, and grade it when it differs from what was last graded."""
    while True:
        click.echo(tr("Watching for changes. Ctrl-C stops."), err=True)
        earlier = graded.files
        while graded.files == earlier:
            time.sleep(_PAUSE_SECONDS)
            with suppress(InputError):  # Some editors remove a file before they write it.
                graded = read_submission(path)
        click.clear()
        try:
            regrade(graded)
        except InputError as error:
            click.echo(f"grader: {error}", err=True)
