"""The pieces of work to compare: this class's, and those of earlier years."""

from array import array
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader._intake.names import is_code, is_notebook
from grader._intake.python.decoding import sources_of
from grader._model.result import Result
from grader._model.submission import Ungradable
from grader._plugins.contracts import Handin, Remark
from grader._support.errors import InputError
from grader._support.text import text_of
from grader._support.tokens import PYTHON, syntax_of
from grader._support.translation import tr

from ..collecting import collected
from ..folder import RECORD, SUITE, ClassFolder
from ..ids import unique_ids
from .grams import grams_of

WrongAnswer = tuple[str, str]  # A call, and what it returned.


class Work(NamedTuple):
    """Small enough to hold for a whole class. `sources` reads the code again."""

    students: tuple[str, ...]  # Several, for a team's one submission.
    grams: "array[int]"
    sources: Callable[[], Mapping[str, str]]
    wrong_answers: frozenset[WrongAnswer] = frozenset()
    teams: frozenset[str] = frozenset()
    is_earlier: bool = False


def given_grams(folder: ClassFolder) -> set[int]:
    """Every student had the assignment's public code: the starter, and whatever is given."""
    files = filter(Path.is_file, (folder.path / SUITE).rglob("*"))
    return grams_of(_texts({str(f): f.read_bytes() for f in files if _is_source(f.name)}))


def graded_works(folder: ClassFolder, given: Set[int]) -> list[Work]:
    works: list[Work] = []
    of_team: dict[tuple[str, str], int] = {}
    for graded in folder.finished_record().students:
        result = folder.required_result(graded.student)
        keys = [(team, result.submission_digest) for team in graded.teams]
        index = next((of_team[key] for key in keys if key in of_team), len(works))
        of_team |= dict.fromkeys(keys, index)
        if index == len(works):
            grams = array("Q", grams_of(result.sources) - given)
            sources = partial(_stored_sources, folder, graded.student)
            works.append(Work((), grams, sources, _wrong_answers(result)))
        work = works[index]
        students, teams = (*work.students, graded.student), work.teams.union(graded.teams)
        works[index] = work._replace(students=students, teams=teams)
    return works


def earlier_works(
    path: Path, given: Set[int], stack: ExitStack, remarks: list[Remark]
) -> Iterator[Work]:
    """Read a graded class, or submissions as `grader grade` takes them. Nothing is run."""
    if (path / RECORD).is_file():
        works = graded_works(ClassFolder(path), given)
    else:
        noticed: list[Remark] = []
        _, handins = stack.enter_context(collected(path, None, (), noticed))
        works = list(_handed_in(handins, given, noticed))
        remarks += [(f"{path}/{what}", _about_comparing(why)) for what, why in noticed]
    for work in works:
        students = tuple(f"{path}/{student}" for student in work.students)
        yield work._replace(students=students, teams=frozenset(), is_earlier=True)


def _about_comparing(why: str) -> str:
    """A source words its remarks for grading."""
    return why.replace(tr("is not graded: {why}", why=""), tr("is not compared: {why}", why=""))


def _handed_in(handins: list[Handin], given: Set[int], remarks: list[Remark]) -> Iterator[Work]:
    authors: dict[str, list[str]] = {}
    for student, handin in zip(unique_ids([h.student for h in handins]), handins, strict=True):
        authors.setdefault(handin.origin, []).append(student)
    for origin, handin in {handin.origin: handin for handin in handins}.items():
        sources = partial(_handed_in_sources, handin)
        try:
            yield Work(tuple(authors[origin]), array("Q", grams_of(sources()) - given), sources)
        except InputError as error:
            remarks.append((origin, tr("is not compared: {why}", why=error)))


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
        else:
            texts[file] = (text_of(content) or "").replace("\r\n", "\n")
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
