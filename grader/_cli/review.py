"""`grader review`: the page for marking by hand."""

from pathlib import Path

import click

from grader._support.shell import as_typed
from grader._support.translation import tr

from .options import FOLDER, language_option
from .report import say, speak_for_class


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--marker", metavar="NAME", help="Write DIR/marks/NAME.csv. [default: your login]")
@click.option("--hide-names", is_flag=True, help="Hide the students' names, until you show them.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The port to listen on, at 127.0.0.1. [default: any that is free]",
)
@language_option
def review(
    folder: Path, marker: str | None, hide_names: bool, port: int, language: str | None
) -> None:
    """Mark a graded class by hand, in your browser.

    DIR is the --out of `grader grade`. This runs no student code. Afterwards, `grader report DIR`
    applies the marks.
    """
    from getpass import getuser

    from grader._classroom.review.server import serve

    def announce(address: str, table: Path) -> None:
        say(tr("Open {address}", address=address))
        say(tr("Each change is saved in {table}. Press Ctrl-C to stop.", table=table))
        say(
            tr(
                "Then run `grader report {folder}` to put the marks in the grades and reports.",
                folder=as_typed(folder),
            )
        )

    speak_for_class(folder, language)
    serve(folder, marker or getuser(), port, hide_names, announce)
