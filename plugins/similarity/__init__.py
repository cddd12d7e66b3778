"""The plugin behind `grader similar`: which submissions are alike, and where."""

from pathlib import Path

import click

from grader import hookimpl


@hookimpl
def grader_commands() -> list[click.Command]:
    return [similar]


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--against",
    metavar="EARLIER",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    help="An earlier class to compare with: its DIR, or its submissions. May be repeated.",
)
@click.option("--language", metavar="CODE", help="The language of feedback and pages, such as es.")
def similar(folder: Path, against: tuple[Path, ...], language: str | None) -> None:
    """Rank a graded class's pairs by similarity.

    DIR is the --out of `grader grade`. This changes no grade, and runs no student code.
    """
    from .run import report_similar

    report_similar(folder, against, language)
