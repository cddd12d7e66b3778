"""The plugin behind `grader demo`."""

from pathlib import Path

import click

from grader import hookimpl

ASSIGNMENT = "knapsack"
PROTECTIONS = frozenset({"reading", "writing", "network"})


@hookimpl
def grader_commands() -> list[click.Command]:
    return [demo]


@click.command()
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="demo-results",
    show_default=True,
    help="The folder for the reports.",
)
@click.option("--language", metavar="CODE", help="The language of feedback and pages, such as es.")
@click.pass_context
def demo(context: click.Context, out: Path, language: str | None) -> None:
    """Grade a sample class, and say where its report is."""
    import json
    from importlib.resources import files

    from grader.translation import speaking, tr

    root = context.find_root()
    assert isinstance(root.command, click.Group)
    grade = root.command.get_command(root, "grade")
    assert grade
    samples = files("grader_samples") / ASSIGNMENT
    # The samples are our own code, so they may run where a stranger's may not.
    arguments = [ASSIGNMENT, str(samples), f"--out={out}", "--unconfined"]
    arguments += [f"--language={language}"] if language else []
    with grade.make_context("grade", arguments, parent=root) as grading:
        grade.invoke(grading)
    result = json.loads((out / "results" / "backtracks.json").read_bytes())
    with speaking(result["language"]):
        if not PROTECTIONS.issubset(result["confinement"]):
            warning = tr(
                "grader: unconfined: this machine cannot contain strangers' code; "
                "see `grader doctor`"
            )
            click.echo(warning, err=True)
        click.echo(tr("Open {address}", address=(out / "index.html").resolve().as_uri()))
