"""`grader audit`: testing an assignment's checks."""

from pathlib import Path

import click

from grader._authoring.audit.more_inputs import MoreInputs
from grader._authoring.audit.mutants import MutantOutcome, mutant_outcomes
from grader._authoring.audit.verdicts import Audit
from grader._authoring.authoring import authoring_of
from grader._authoring.catalogue import function_names, model_files, read_entry
from grader._model.suite import Suite
from grader._pipeline.grade import graded
from grader._pipeline.suites import load_suite
from grader._support.errors import InputError

from ..options import only_option, seed_option

_SUBJECT_WIDTH = 44


@click.command()
@click.argument("assignment")
@only_option
@seed_option
@click.option("--margins", is_flag=True, help="Also require 3 times between solutions and limits.")
@click.option("--mutants", is_flag=True, help="Also break right solutions, and show which pass.")
@click.option(
    "--mutate",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    metavar="FILE",
    help="Only show the surviving mutants of this right solution. May be repeated.",
)
def audit(
    assignment: str,
    only: tuple[str, ...],
    seed: int | None,
    margins: bool,
    mutants: bool,
    mutate: tuple[Path, ...],
) -> None:
    """Test an assignment's own checks.

    Exits with 1 if they let a wrong solution through, or refuse a right one.
    """
    suite = load_suite(assignment, seed=seed)
    if not suite.assignment.has_private_part:
        raise InputError("a kit has no solutions to audit; give the assignment that it came from")
    if (mutants or mutate) and not authoring_of(suite).has_mutants:
        raise InputError(
            "mutants are made only of functions, classes and tests; leave that option out"
        )
    is_python = not any(getattr(each, "model_language", "") for each in suite.stored.functions)
    if (mutants or mutate) and not is_python:
        raise InputError("mutants are made only of a model in Python; leave that option out")
    problems = 0 if mutate else _show_findings(suite, only, margins)
    if mutants or mutate:
        problems += _show_survivors(suite, only, mutate)
    if problems:
        click.secho(
            f"\nThe audit found {problems} problem{'s' if problems > 1 else ''}.",
            fg="red",
            bold=True,
        )
        raise click.exceptions.Exit(1)
    if not mutate:
        click.secho("\nThe audit passed.", fg="green", bold=True)


def _show_findings(suite: Suite, only: tuple[str, ...], margins: bool) -> int:
    run, problems = Audit(suite, graded, only, margins=margins), 0
    for finding in run.findings():
        problems += finding.problem
        if finding.text:
            label = click.style("PROBLEM", fg="red") if finding.problem else "ok     "
            label = "skipped" if finding.skipped else label
            click.echo(f"  {label} {finding.subject:{_SUBJECT_WIDTH}} {finding.text}")
        else:
            click.secho(finding.subject, bold=True)
    if public := run.wholly_public():
        click.echo(f"\nEvery case is public, so keep the points low, for: {', '.join(public)}")
    return problems


def _show_survivors(suite: Suite, only: tuple[str, ...], files: tuple[Path, ...]) -> int:
    """Return how many are proven wrong."""
    assignment, names = suite.assignment, function_names(suite)
    alternatives = authoring_of(suite).entries("alternatives", names)
    right = [read_entry(assignment, file.resolve(), names) for file in files] or [
        *model_files(assignment, names),
        *(entry for entry in alternatives if entry.path.is_file() and not entry.language),
    ]
    total = survived = wrong = 0
    more = MoreInputs(suite)
    for entry in right:
        for fate in mutant_outcomes(suite, entry, only, more):
            total, survived = total + 1, survived + bool(fate.diff)
            wrong += bool(fate.catch or fate.missed)
            if fate.diff:
                _show_survivor(entry.name, fate)
    click.echo(f"\n{survived} of {total} mutants survived.")
    if wrong:
        click.echo(f"Other inputs prove {wrong} of them wrong.")
    if survived > wrong:
        each = "Each of the rest" if wrong else "Each"
        click.echo(f"{each} is either still right, or shows an input that the checks lack.")
    return wrong


def _show_survivor(name: str, fate: MutantOutcome) -> None:
    heading = f"{name}, line {fate.line}: this mutant gets full marks"
    if fate.catch or fate.missed:
        heading = f"{click.style('PROBLEM', fg='red')} {heading}, but is wrong"
    elif fate.survived:
        heading += f", and survives {fate.survived:,} more input{'s' if fate.survived > 1 else ''}"
    else:
        heading += ", and the checks have no more inputs to try"
    click.secho(f"\n{heading}", bold=True)
    for line in fate.diff.splitlines():
        click.secho(line, fg={"+": "green", "-": "red"}.get(line[0]))
    if fate.catch:
        click.echo(f"Add this to the examples of {fate.catch.check}:\n    {fate.catch.example},")
    elif fate.missed:
        click.echo(fate.missed)
