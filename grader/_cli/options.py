"""Options that several commands share."""

import os

import click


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
