"""Comparing a graded class, and writing similar.csv and similar.html. No grade changes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from grader import InputError, Table, write_atomically
from grader.provisional.classroom import GradedClass, say, speak_for_class
from grader.provisional.support import Remark, listing, printable
from grader.translation import tr

from ..reports.pages import templates_beside
from .grams import grams_of
from .matching import passages
from .ranking import Pair, Ranking, rank
from .works import Work, earlier_works, graded_works

PAGE, TABLE = "similar.html", "similar.csv"
MOST_SHOWN = 50  # Pairs on the page.
MOST_PAIRS, MOST_LINES = 5, 15  # Pairs and remarks in the terminal.


class Comparison(NamedTuple):
    title: str
    current: int
    earlier: int
    short: list[str]  # Students of this class whose work is too short to tell.
    warning: str
    rings: list[list[str]]
    closest: list[tuple[str, str, float]]
    remarks: list[Remark]


def report_similar(folder: Path, against: Sequence[Path], language: str | None) -> None:
    speak_for_class(folder, language)
    found = _compared(folder, against)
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
    say(tr("Side by side: {path}", path=folder / PAGE))
    say(tr("Pairs: {path}", path=folder / TABLE))


def _compared(path: Path, against: Sequence[Path]) -> Comparison:
    graded_class, remarks = GradedClass(path), list[Remark]()
    given = grams_of(graded_class.given_code())
    if len({each.resolve() for each in (path, *against)}) <= len(against):
        raise InputError(
            tr("--against names DIR, or one folder twice; give each earlier class once")
        )
    with ExitStack() as stack:
        stack.enter_context(graded_class.locked())
        current = graded_works(graded_class, given, remarks)
        earlier = [
            w for each in against for w in earlier_works(each, current, given, stack, remarks)
        ]
        works = current + earlier
        ranking, names = rank(works), [_name(work) for work in works]
        short = [names[index] for index in sorted(ranking.short) if index < len(current)]
        shown = list(islice(_worth_showing(ranking.pairs), MOST_SHOWN))
        comparison = Comparison(
            title=graded_class.title,
            current=len(current),
            earlier=len(earlier),
            short=short,
            warning=_warning(len(short), len(current)),
            rings=[[names[index] for index in ring] for ring in ranking.rings],
            closest=[(names[pair.first], names[pair.second], pair.similarity) for pair in shown],
            remarks=[(printable(what), printable(why)) for what, why in remarks],
        )
        found = []
        for pair in shown:
            one, other = works[pair.first], works[pair.second]
            grams = {*one.grams} if pair.is_near_copy else ranking.rare_grams
            found.append(passages(one.sources(), other.sources(), grams))
        template = templates_beside(__name__).get_template(PAGE)
        page = template.render(comparison=comparison, ranking=ranking, shown=shown, passages=found)
        write_atomically(path / TABLE, Table.as_csv(_rows(works, ranking)))
        write_atomically(path / PAGE, page.encode())
    return comparison


def _name(work: Work) -> str:
    names = (
        student if person.name in ("", student.rpartition("/")[2]) else f"{person.name} ({student})"
        for student, person in work.authors.items()
    )
    return printable(", ".join(names))


def _worth_showing(pairs: Sequence[Pair]) -> Iterator[Pair]:
    """A ring of ten has 45 pairs, so take only those that add a member."""
    seen: set[int] = set()
    for pair in pairs:
        if not pair.is_near_copy:
            yield pair
        elif not seen.issuperset((pair.first, pair.second)):
            seen.update((pair.first, pair.second))
            yield pair


def _warning(short: int, current: int) -> str:
    if 2 * short > current:
        return tr(
            "Most solutions are too short to tell apart, once the starter and what most of the "
            "class writes are left out. People who work alone write the same short code."
        )
    if short:
        return tr("Some solutions are too short to tell apart, so their similarity stays low.")
    return ""


def _rows(works: Sequence[Work], ranking: Ranking) -> Iterator[tuple[str, ...]]:
    yield "student", "other", "similarity"
    for pair in ranking.pairs:
        for student, other in product(works[pair.first].authors, works[pair.second].authors):
            yield Table.inert(student), Table.inert(other), f"{pair.similarity:.4f}"
