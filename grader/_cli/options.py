"""The options and exit codes that several commands share."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

import click

FULL_MARKS, LESS, USAGE_ERROR, FAULT, INTERRUPTED = 0, 1, 2, 3, 130
FOLDER = click.Path(file_okay=False, path_type=Path)


def _parse_seed(ctx: click.Context, param: click.Parameter, text: str | None) -> int | None:
    if text == "random":
        seed = int.from_bytes(os.urandom(3))
        click.echo(f"grader: drawing with --seed {seed}", err=True)
        return seed
    if text is not None and not text.isdecimal():
        raise click.BadParameter(f"{text!r} is neither a whole number nor `random`")
    return None if text is None else int(text)


seed_option = click.option(
    "--seed",
    metavar="N|random",
    callback=_parse_seed,
    help="Draw the cases that are added to the public ones with this seed.",
)
only_option = click.option(
    "--only", multiple=True, metavar="FUNCTION", help="Only this function. May be repeated."
)
release_option = click.option("--release", is_flag=True, help="Show students the hidden checks.")
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Processes to use. [default: one for each core]",
)
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Grade on the cluster at this address."
)
unconfined_option = click.option(
    "--unconfined", is_flag=True, help="Grade even where code cannot be confined."
)
language_option = click.option(
    "--language", metavar="CODE", help="The language of feedback and pages, such as es."
)


def speak(language: AbstractContextManager[None]) -> None:
    """Keep to a language until the command ends."""
    click.get_current_context().find_root().with_resource(language)
