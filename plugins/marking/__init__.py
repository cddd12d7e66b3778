"""The plugin behind `grader review`: a page on this machine that writes one marker's table."""

from pathlib import Path

import click

from grader import hookimpl


@hookimpl
def grader_commands() -> list[click.Command]:
    return [review]


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--marker", metavar="NAME", help="Write DIR/marks/NAME.csv. [default: your login]")
@click.option("--hide-names", is_flag=True, help="Hide the students' names, until you show them.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The port to listen on, at 127.0.0.1. [default: any that is free]",
)
@click.option("--language", metavar="CODE", help="The language of feedback and pages, such as es.")
def review(
    folder: Path, marker: str | None, hide_names: bool, port: int, language: str | None
) -> None:
    """Mark a graded class by hand, in your browser.

    DIR is the --out of `grader grade`. This runs no student code. Afterwards, `grader report DIR`
    applies the marks.
    """
    from .server import serve

    serve(folder, marker, hide_names, port, language)
