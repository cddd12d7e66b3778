"""`grader similar`: which submissions are alike."""

from pathlib import Path

import click

from grader._support.text import listing
from grader._support.translation import tr

from .options import FOLDER, language_option
from .report import MOST_LINES, say, speak_for_class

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
@language_option
def similar(folder: Path, against: tuple[Path, ...], language: str | None) -> None:
    """Rank a graded class's pairs by similarity.

    DIR is the --out of `grader grade`. This changes no grade, and runs no student code.
    """
    from grader._classroom.folder import SIMILAR_PAGE, SIMILAR_TABLE
    from grader._classroom.similar.run import compare_class

    speak_for_class(folder, language)
    found = compare_class(folder, against)
    say(
        tr(
            "{title}: submissions compared: {count:,}",
            title=found.title,
            count=found.current + found.earlier,
        )
    )
    for ring in found.rings[:MOST_PAIRS]:
        say(
            tr(
                "{count:,} submissions are nearly the same: {students}",
                count=len(ring),
                students=listing(ring),
            )
        )
    for student, other, similarity in found.closest[:MOST_PAIRS]:
        pair = tr("{first} and {second}", first=student, second=other)
        say(f"  {similarity:4.0%}  {pair}")
    if not found.closest:
        say(tr("No two submissions share code that counts."))
    if found.warning:
        say(found.warning)
    for what, why in found.remarks[:MOST_LINES]:
        say(f"  {what}: {why}")
    if found.remarks[MOST_LINES:]:
        say(tr("The page has more remarks."))
    say(tr("Side by side: {path}", path=folder / SIMILAR_PAGE))
    say(tr("Pairs: {path}", path=folder / SIMILAR_TABLE))
