"""Comparing a graded class, and writing similar.csv and similar.html. No grade changes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from typing import NamedTuple

from grader._plugins.contracts import Remark
from grader._support.errors import InputError
from grader._support.files import write_atomically
from grader._support.text import printable
from grader._support.translation import tr

from ..folder import SIMILAR_PAGE, SIMILAR_TABLE, ClassFolder
from ..pages import render
from ..tables import as_csv, inert
from .matching import passages
from .ranking import Ranking, rank
from .works import Work, earlier_works, given_grams, graded_works

MOST_SHOWN = 50


class Comparison(NamedTuple):
    title: str
    current: int
    earlier: int
    short: list[str]  # Students of this class whose work is too short to tell.
    warning: str
    closest: list[tuple[str, str, float]]
    remarks: list[Remark]


def compare_class(path: Path, against: Sequence[Path]) -> Comparison:
    folder, remarks = ClassFolder(path), list[Remark]()
    record, given = folder.finished_record(), given_grams(folder)
    if len({each.resolve() for each in (path, *against)}) <= len(against):
        raise InputError(
            tr("--against names DIR, or one folder twice; give each earlier class once")
        )
    with ExitStack() as stack:
        stack.enter_context(folder.locked())
        works = graded_works(folder, given)
        current = len(works)
        for earlier in against:
            works += earlier_works(earlier, given, stack, remarks)
        ranking = rank(works)
        names = [printable(", ".join(work.students)) for work in works]
        short = [names[index] for index in sorted(ranking.short) if index < current]
        shown = ranking.pairs[:MOST_SHOWN]
        comparison = Comparison(
            *(record.title, current, len(works) - current, short, _warning(len(short), current)),
            [(names[pair.first], names[pair.second], pair.similarity) for pair in shown],
            [(printable(what), printable(why)) for what, why in remarks],
        )
        found = [
            passages(works[pair.first].sources(), works[pair.second].sources(), ranking.weights)
            for pair in shown
        ]
        page = render("similar.html", comparison=comparison, ranking=ranking, passages=found)
        write_atomically(path / SIMILAR_TABLE, as_csv(_rows(works, ranking)))
        write_atomically(path / SIMILAR_PAGE, page.encode())
    return comparison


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
        for student, other in product(works[pair.first].students, works[pair.second].students):
            yield inert(student), inert(other), f"{pair.similarity:.4f}"
