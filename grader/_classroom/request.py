"""What the instructor asked for, and the class list that their files give."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grader._model.assignment import Assignment
from grader._plugins.contracts import ClassRun, Person, Remark
from grader._support.errors import InputError
from grader._support.translation import tr

from .collecting.class_list import read_roster
from .collecting.people import merged
from .plugins import find_gradebook, required_gradebook
from .policy.scores import Policy, Terms


@dataclass(frozen=True)
class Options:
    """The options of `grader grade`."""

    out: Path
    submissions: tuple[Path, ...] = ()  # Successive attempts.
    source: str | None = None
    rosters: tuple[Path, ...] = ()
    gradebook: Path | None = None
    column: str | None = None
    adjustments: tuple[Path, ...] = ()
    language: str | None = None
    jobs: int | None = None
    cluster: str | None = None
    release: bool = False
    unconfined: bool = False
    replace: bool = False  # Whether to forget the inputs of earlier runs.


@dataclass(frozen=True, kw_only=True)
class Request(Options):
    """The options, with what the course's file and the class's folder add to them."""

    assignment: Assignment
    remembered: tuple[Path, ...] = ()  # The tables that only the folder names.
    replaced: tuple[Path, ...] = ()  # Earlier downloads, for which others stand.
    overwritten: tuple[Path, ...] = ()  # Zips that have the same name, but other content.

    @property
    def tables(self) -> tuple[Path, ...]:
        return (*self.rosters, *self.adjustments, *filter(None, [self.gradebook]))

    def own_paths(self) -> set[Path]:
        """These may lie among the submissions, and are no student's."""
        paths = (self.out, *self.submissions, *self.tables, self.assignment.course_file)
        return {self.assignment.folder, *(path.resolve() for path in paths if path)}


class ClassList(NamedTuple):
    people: list[Person]  # Those of the gradebook come first, in its order.
    in_gradebook: int = 0
    gradebook: bytes = b""
    terms: Mapping[int, Terms] = {}  # The times that the gradebook gives, by row.


def read_class_list(request: Request, policy: Policy, remarks: list[Remark]) -> ClassList:
    roster: list[Person] = []
    for path in request.rosters:
        found = find_gradebook(path)
        roster = merged(roster, found[1] if found else read_roster(path, remarks))
    if not request.gradebook:
        if request.column:
            raise InputError(tr("--column names a column of the gradebook; pass --gradebook too"))
        return ClassList(roster)
    gradebook, people = required_gradebook(request.gradebook)
    assignment = request.assignment
    nobody = ClassRun(request.out, assignment.name, assignment.title, lambda: iter(()))
    gradebook.fill(request.gradebook, request.column, nobody, iter(()))
    times = gradebook.times(request.gradebook) if gradebook.times and policy.due else []
    terms = {
        row: _terms(*texts, policy, f"{request.gradebook}, {_called(people[row], row)}")
        for row, texts in enumerate(times)
        if any(texts)
    }
    if terms:
        why = tr(
            "gives hand-in times, which are read as times in {zone}",
            zone=policy.zone or tr("their own zone"),
        )
        remarks.append((str(request.gradebook), why))
    return ClassList(merged(people, roster), len(people), request.gradebook.read_bytes(), terms)


def _called(person: Person, row: int) -> str:
    return person.name or tr("student {number}", number=row + 1)


def _terms(submitted: str, extension: str, policy: Policy, where: str) -> Terms:
    handed_in, due = (
        policy.moment(text, where) if text else None for text in (submitted, extension)
    )
    return Terms(handed_in, due if due and policy.due and due > policy.due else None)
