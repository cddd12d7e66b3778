"""`grader similar`: which submissions are alike."""

from pathlib import Path

import click

from .options import FOLDER
from .report import MOST_LINES, say

MOST_PAIRS = 5


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--against",
    metavar="EARLIER",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    help="An earlier class to compare with: its DIR, or its submissions. May be repeated.",
)
def similar(folder: Path, against: tuple[Path, ...]) -> None:
    """Rank a graded class's pairs by similarity.

    DIR is the --out of `grader grade`. This changes no grade, and runs no student code.
    """
    from grader._classroom.folder import SIMILAR_PAGE, SIMILAR_TABLE
    from grader._classroom.similar.run import compare_class

    found = compare_class(folder, against)
    say(f"{found.title}: submissions compared: {found.current + found.earlier:,}")
    for student, other, similarity in found.closest[:MOST_PAIRS]:
        say(f"  {similarity:4.0%}  {student} and {other}")
    if not found.closest:
        say("No two submissions share code that counts.")
    if found.warning:
        say(found.warning)
    for what, why in found.remarks[:MOST_LINES]:
        say(f"  {what}: {why}")
    if found.remarks[MOST_LINES:]:
        say("The page has more remarks.")
    say(f"Side by side: {folder / SIMILAR_PAGE}")
    say(f"Pairs: {folder / SIMILAR_TABLE}")
