"""The pieces of work to compare: this class's, and those of earlier years."""

import re
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader._assignments.suite_files import read_suite
from grader._intake.names import is_code, is_notebook
from grader._intake.python.decoding import sources_of
from grader._intake.sources import source_text
from grader._model.assignment import SUITE_FILE
from grader._model.result import Result
from grader._model.submission import Ungradable
from grader._plugins.contracts import Handin, Person, Remark
from grader._support.errors import InputError
from grader._support.text import listing
from grader._support.tokens import PYTHON, syntax_of
from grader._support.translation import tr

from ..collecting import collected
from ..folder import RECORD, SUITE, ClassFolder, Graded
from ..ids import unique_ids
from ..people import Directory
from .grams import grams_of

WrongAnswer = tuple[str, str]  # A call, and what it returned.
_CODE_BLOCK = re.compile(r"^ *```.*?\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


class Work(NamedTuple):
    """Small enough to hold for a whole class. `sources` reads the code again."""

    authors: dict[str, Person]  # By id. Several, for a team's one submission.
    grams: "array[int]"
    sources: Callable[[], Mapping[str, str]]
    wrong_answers: frozenset[WrongAnswer] = frozenset()
    teams: frozenset[str] = frozenset()  # Works that share one are no pair.
    is_earlier: bool = False


def given_grams(folder: ClassFolder) -> set[int]:
    """Every student had the starter, whatever is given, and the code in the handout."""
    suite = folder.path / SUITE
    files = filter(Path.is_file, suite.rglob("*"))
    texts = _texts({str(f): f.read_bytes() for f in files if _is_source(f.name)})
    handouts = [source_text(file.read_bytes()) or "" for file in suite.glob("handout*.md")]
    if (suite / SUITE_FILE).is_file():
        for function in read_suite(suite / SUITE_FILE).functions:
            given = function.given_texts()
            handouts += [text for name, text in given.items() if name.endswith(".md")]
            texts |= {name: text for name, text in given.items() if not name.endswith(".md")}
    blocks = "\n".join(_CODE_BLOCK.findall("\n".join(handouts)))
    return grams_of(texts) | grams_of({"handout.py": blocks, "handout.c": blocks})


def graded_works(folder: ClassFolder, given: Set[int], remarks: list[Remark]) -> list[Work]:
    works: list[Work] = []
    of_team: dict[tuple[str, str], int] = {}
    for graded in folder.finished_record().students:
        result = folder.required_result(graded.student)
        if not any(result.sources.values()):  # Earlier releases kept none that could not be run.
            why = tr("its result holds no code; if any was handed in, run `grader grade` again")
            remarks.append((graded.student, tr("is not compared: {why}", why=why)))
            continue
        keys = [(team, result.submission_digest) for team in graded.teams]
        index = next((of_team[key] for key in keys if key in of_team), len(works))
        of_team |= dict.fromkeys(keys, index)
        if index == len(works):
            grams = array("Q", grams_of(result.sources) - given)
            sources = partial(_stored_sources, folder, graded.student)
            works.append(Work({}, grams, sources, _wrong_answers(result)))
        work = works[index]
        authors = work.authors | {graded.student: _person(graded)}
        teams = work.teams.union(graded.teams, [f"student/{graded.student}"])
        works[index] = work._replace(authors=authors, teams=teams)
    return works


def _person(graded: Graded) -> Person:
    ids = graded.ids or {"student": graded.student}
    return Person(graded.name or graded.student, ids, graded.teams[0] if graded.teams else "")


def earlier_works(
    path: Path, current: Sequence[Work], given: Set[int], stack: ExitStack, remarks: list[Remark]
) -> Iterator[Work]:
    """Read a graded class, or submissions as `grader grade` takes them. Nothing is run."""
    noticed: list[Remark] = []
    if (path / RECORD).is_file():
        works = graded_works(ClassFolder(path), given, noticed)
    else:
        _, handins = stack.enter_context(collected(path, None, (), noticed))
        works = list(_handed_in(handins, given, noticed))
    remarks += [(f"{path}/{what}", _about_comparing(why)) for what, why in noticed]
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


def _about_comparing(why: str) -> str:
    """A source words its remarks for grading."""
    return why.replace(tr("is not graded: {why}", why=""), tr("is not compared: {why}", why=""))


def _handed_in(handins: list[Handin], given: Set[int], remarks: list[Remark]) -> Iterator[Work]:
    authors: dict[str, dict[str, Person]] = {}
    for student, handin in zip(unique_ids([h.student for h in handins]), handins, strict=True):
        authors.setdefault(handin.origin, {})[student] = handin.person
    for origin, handin in {handin.origin: handin for handin in handins}.items():
        try:
            files = handin.read(None).files
        except InputError as error:
            remarks.append((origin, tr("is not compared: {why}", why=error)))
            continue
        texts = _texts(files)
        why = tr("is not compared: {why}", why=tr("it holds no code that can be read"))
        if any(texts.values()):
            remarks += [(f"{origin}/{file}", why) for file in files if file not in texts]
            grams = array("Q", grams_of(texts) - given)
            yield Work(authors[origin], grams, partial(_handed_in_sources, handin))
        else:
            remarks.append((origin, why))


def _stored_sources(folder: ClassFolder, student: str) -> dict[str, str]:
    return folder.required_result(student).sources


def _handed_in_sources(handin: Handin) -> dict[str, str]:
    return _texts(handin.read(None).files)


def _is_source(file: str) -> bool:
    return is_code(file) or syntax_of(file) is not PYTHON


def _texts(files: Mapping[str, bytes]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for file, content in files.items():
        if is_notebook(file):
            with suppress(Ungradable):
                texts |= {name: source.text for name, source in sources_of(file, content).items()}
        elif (text := source_text(content)) is not None:
            texts[file] = text
    return texts


def _wrong_answers(result: Result) -> frozenset[WrongAnswer]:
    """Take one for each function. A known mistake is left out, as people make it unaided."""
    answers = {
        check.function: (example.call[:500], example.got[:500])
        for check in reversed(result.checks)
        if check.status == "wrong" and not check.diagnosis
        if (example := check.counterexample) and example.got
    }
    return frozenset(answers.values())
