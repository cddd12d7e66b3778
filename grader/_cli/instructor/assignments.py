"""`grader list`, `show`, `new` and `kit`: finding an assignment, writing one and handing it out."""

from pathlib import Path

import click

from grader._assignments.finding import find_assignment, from_folder, installed_assignments
from grader._authoring.handout import handout
from grader._authoring.scaffolding import scaffold
from grader._kit.contents import kit_files
from grader._kit.writing import write_kit
from grader._pipeline.suites import load_suite, partial_suite
from grader._plugins.registry import choose, installed
from grader._support.errors import InputError
from grader._support.shell import as_typed
from grader._support.translation import tr

from ..browse import show_table
from ..options import language_option, speak


@click.command("list")
def list_assignments() -> None:
    """List the installed assignments."""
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

    suite = partial_suite(find_assignment(assignment, language))
    speak(suite.assignment.speaking())
    text, console = handout(suite), Console()
    if console.is_terminal:
        console.print(Markdown(text), width=min(console.width, 100))
    else:
        click.echo(text, nl=False)


@click.command()
@click.argument("name")
@click.option(
    "--kind",
    metavar="KIND",
    default="function",
    show_default=True,
    help="What it starts from: tests, or a function, class or program to write.",
)
@click.option(
    "--model",
    metavar="LANGUAGE",
    default="python",
    show_default=True,
    help="The language of your solution. A function or a class may be in java.",
)
def new(name: str, kind: str, model: str) -> None:
    """Write a small, working assignment in ./NAME, to edit into your own."""
    folder = Path(name)
    for path in scaffold(folder, kind, model):
        click.echo(f"wrote {path}")
    checks = "checks.py" if (folder / "checks.py").exists() else "tests/"
    solution = "solution.py" if (folder / "solution.py").exists() else "solution/"
    click.echo(f"\nPut your own task in {solution}, {checks} and handout.md.")
    click.echo("Rewrite or delete the samples in mistakes, slow and alternatives to match.")
    click.echo(f"Then test the checks: grader audit {as_typed(folder)}")


@click.command()
@click.argument("assignment")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A new folder, an earlier kit to update, or a .zip. [default: ASSIGNMENT-TARGET]",
)
@click.option(
    "--for",
    "target_name",
    default="students",
    show_default=True,
    metavar="TARGET",
    help="Who gets it. `grader plugins` lists the targets.",
)
@click.option("--replace", is_flag=True, help="Write over a kit that came from a course file.")
@language_option
def kit(
    assignment: str, out: Path | None, target_name: str, replace: bool, language: str | None
) -> None:
    """Write the students' starter repository, or a service's autograder."""
    target = choose("target", target_name, installed().provided("grader_kit_targets"))
    suite = load_suite(assignment, language=language)
    speak(suite.assignment.speaking())
    if not suite.assignment.has_private_part:
        raise InputError(
            tr(
                "{assignment} is itself a kit; give the assignment that it came from",
                assignment=assignment,
            )
        )
    written = write_kit(kit_files(suite, target), suite.assignment, target, out, replace=replace)
    click.echo("\n".join([tr("Wrote {path}", path=written), tr(target.advice)]).strip())
