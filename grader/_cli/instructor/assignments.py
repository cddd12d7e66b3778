"""`grader list` and `grader show`."""

import click

from grader._support.errors import InputError

from ..browse import show_table
from ..options import language_option, speak


@click.command("list")
def list_assignments() -> None:
    """List the installed assignments."""
    from grader._assignments.finding import from_folder, installed_assignments

    rows = []
    for name, folder in installed_assignments().items():
        try:
            rows.append((name, from_folder(folder).title))
        except InputError as error:
            rows.append((name, f"cannot be used: {error}"))
    show_table(rows)


@click.command()
@click.argument("assignment")
@language_option
def show(assignment: str, language: str | None) -> None:
    """Show an assignment's handout, with its points."""
    from rich.console import Console
    from rich.markdown import Markdown

    from grader._assignments.finding import find_assignment
    from grader._authoring.handout import handout
    from grader._pipeline.suites import partial_suite

    suite = partial_suite(find_assignment(assignment, language))
    speak(suite.assignment.speaking())
    text, console = handout(suite), Console()
    if console.is_terminal:
        console.print(Markdown(text), width=min(console.width, 100))
    else:
        click.echo(text, nl=False)
