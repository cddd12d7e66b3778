"""`grader translate`: start or update a catalogue."""

from pathlib import Path

import click

from grader._authoring.sentences import faults_in, of_the_grader, save, sentences_of, updated
from grader._pipeline.suites import load_suite
from grader._support.catalogues import OURS, region_of
from grader._support.translation import CATALOGUES

from ..options import LESS

_MOST_LINES = 10


@click.command()
@click.argument("language")
@click.argument("assignment", required=False)
def translate(language: str, assignment: str | None) -> None:
    """Write locale/LANGUAGE.po with every sentence to translate.

    Without ASSIGNMENT, this is the catalogue of the grader itself. Earlier translations are kept.
    Exits with 1 while any is missing.
    """
    folder: Path = OURS
    if assignment:
        suite = load_suite(assignment)
        folder = suite.assignment.folder / CATALOGUES
    path = folder / f"{region_of(language).name}.po"
    catalogue = updated(path, sentences_of(suite) if assignment else of_the_grader())
    save(catalogue, path)
    faults = faults_in(catalogue)
    click.echo(f"{path}: {len(catalogue):,} sentences, of which {len(faults):,} need work")
    for fault in faults[:_MOST_LINES]:
        click.echo(f"  {fault}")
    if faults:
        raise click.exceptions.Exit(LESS)
