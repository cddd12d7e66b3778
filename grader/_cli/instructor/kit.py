"""`grader kit`: what students, or a service that grades them, get of an assignment."""

from pathlib import Path

import click

from grader._plugins.registry import choose, installed
from grader._support.errors import InputError
from grader._support.translation import tr

from ..options import language_option, speak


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
    from grader._kit.contents import kit_files
    from grader._kit.writing import write_kit
    from grader._pipeline.suites import load_suite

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
