"""The pieces of work to compare: this class's, and those of earlier years."""

from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from grader import Handin, InputError, Person, Result
from grader.provisional.classroom import (
    RECORD,
    Directory,
    GradedClass,
    collected,
    texts_of,
    unique_ids,
)
from grader.provisional.support import Remark, listing
from grader.translation import phrase, tr

from ..reports.findings import problems_of
from .grams import grams_of

WrongAnswer = tuple[str, str]  # A call, and what it returned.
_NOT_COMPARED = phrase("is not compared: {why}")


class Work(NamedTuple):
    """Small enough to hold for a whole class. `sources` reads the code again."""

    authors: dict[str, Person]  # By id. Several, for a team's one submission.
    grams: "array[int]"
    sources: Callable[[], Mapping[str, str]]
    wrong_answers: frozenset[WrongAnswer] = frozenset()
    teams: frozenset[str] = frozenset()  # Works that share one are no pair.
    is_earlier: bool = False


def graded_works(graded_class: GradedClass, given: Set[int], remarks: list[Remark]) -> list[Work]:
    works: list[Work] = []
    of_team: dict[tuple[str, str], int] = {}
    for graded in graded_class.students:
        result = graded_class.result(graded.student)
        if not any(result.sources.values()):  # Earlier releases kept none that could not be run.
            why = tr("its result holds no code; if any was handed in, run `grader grade` again")
            remarks.append((graded.student, tr(_NOT_COMPARED, why=why)))
            continue
        keys = [(team, result.submission_digest) for team in graded.teams]
        index = next((of_team[key] for key in keys if key in of_team), len(works))
        of_team |= dict.fromkeys(keys, index)
        if index == len(works):
            grams = array("Q", grams_of(result.sources) - given)
            sources = partial(_stored_sources, graded_class, graded.student)
            works.append(Work({}, grams, sources, _wrong_answers(result)))
        work = works[index]
        authors = work.authors | {graded.student: graded.person}
        teams = work.teams.union(graded.teams, [f"student/{graded.student}"])
        works[index] = work._replace(authors=authors, teams=teams)
    return works


def earlier_works(
    path: Path, current: Sequence[Work], given: Set[int], stack: ExitStack, remarks: list[Remark]
) -> Iterator[Work]:
    """Read a graded class, or submissions as `grader grade` takes them. Nothing is run."""
    noticed: list[Remark] = []
    if (path / RECORD).is_file():
        works = graded_works(GradedClass(path), given, noticed)
    else:
        _, handins = stack.enter_context(collected(path, noticed, left_out=_NOT_COMPARED))
        works = list(_handed_in(_last_attempts(handins), given, noticed))
    remarks += [(f"{path}/{what}", why) for what, why in noticed]
    in_both: set[str] = set()
    for work, own in zip(works, _by_the_same_authors(works, current), strict=True):
        in_both.update(student for each in own for student in each.authors)
        if any({*each.grams} == {*work.grams} for each in own):
            continue  # It would only repeat each of their pairs.
        authors = {f"{path}/{student}": person for student, person in work.authors.items()}
        teams = frozenset(team for each in own for team in each.teams)
        yield work._replace(authors=authors, teams=teams, is_earlier=True)
    if in_both:
        why = tr(
            "has students of this class, who are not compared with themselves: {students}",
            students=listing(in_both),
        )
        remarks.append((str(path), why))


def _by_the_same_authors(earlier: Sequence[Work], current: Sequence[Work]) -> Iterator[list[Work]]:
    """For each earlier work, list those of this class that are by its author or their team."""
    written = [(person, work) for work in current for person in work.authors.values()]
    directory = Directory([person for person, _ in written])
    for work in earlier:
        rows = (
            row
            for person in work.authors.values()
            for row in directory.find(person) or directory.members(person.name)
        )
        yield [written[row][1] for row in rows]


def _last_attempts(handins: list[Handin]) -> list[Handin]:
    """Of a student's several attempts, keep the last that holds code."""
    last: dict[str, Handin] = {}
    for handin in sorted((each for each in handins if each.clock), key=attrgetter("clock")):
        last.setdefault(handin.student, handin)
        with suppress(InputError):
            if handin.read(None).files:
                last[handin.student] = handin
    return [*(each for each in handins if not each.clock), *last.values()]


def _handed_in(handins: list[Handin], given: Set[int], remarks: list[Remark]) -> Iterator[Work]:
    authors: dict[str, dict[str, Person]] = {}
    for student, handin in zip(unique_ids([h.student for h in handins]), handins, strict=True):
        authors.setdefault(handin.origin, {})[student] = handin.person
    for origin, handin in {handin.origin: handin for handin in handins}.items():
        try:
            files = handin.read(None).files
        except InputError as error:
            remarks.append((origin, tr(_NOT_COMPARED, why=error)))
            continue
        texts = texts_of(files)
        why = tr(_NOT_COMPARED, why=tr("it holds no code that can be read"))
        if any(texts.values()):
            remarks += [(f"{origin}/{file}", why) for file in files if file not in texts]
            grams = array("Q", grams_of(texts) - given)
            yield Work(authors[origin], grams, partial(_handed_in_sources, handin))
        else:
            remarks.append((origin, why))


def _stored_sources(graded_class: GradedClass, student: str) -> dict[str, str]:
    return graded_class.result(student).sources


def _handed_in_sources(handin: Handin) -> dict[str, str]:
    return texts_of(handin.read(None).files)


def _wrong_answers(result: Result) -> frozenset[WrongAnswer]:
    """Take each function's first. A known mistake is left out, as people make it unaided."""
    answers: dict[str, WrongAnswer] = {}
    for lead, _ in problems_of(result):
        example = lead.counterexample
        if lead.status == "wrong" and not lead.diagnosis and example and example.got:
            answers.setdefault(lead.function, (example.call[:500], example.got[:500]))
    return frozenset(answers.values())
