"""What the instructor asked for, and the class list that their files give."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .._assignment import Assignment
from .._errors import InputError
from .._hooks import ClassRun
from .contracts import Person
from .people import merged, read_roster
from .plugins import find_gradebook, required_gradebook


@dataclass(frozen=True)
class Request:
    assignment: str
    submissions: Path
    out: Path
    source: str | None = None
    roster: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    adjustments: Path | None = None
    jobs: int | None = None
    cluster: str | None = None
    release: bool = False
    unconfined: bool = False

    def own_paths(self, assignment: Assignment) -> set[Path]:
        """These may lie among the submissions, and are no student's."""
        paths = (self.out, self.roster, self.gradebook, self.adjustments, assignment.course_file)
        return {assignment.folder, *(path.resolve() for path in paths if path)}


class ClassList(NamedTuple):
    people: list[Person]  # Those of the gradebook come first, in its order.
    in_gradebook: int = 0
    gradebook: bytes = b""


def read_class_list(request: Request, assignment: Assignment) -> ClassList:
    roster = []
    if request.roster:
        found = find_gradebook(request.roster)
        roster = found[1] if found else read_roster(request.roster)
    if not request.gradebook:
        if request.column:
            raise InputError("--column names a column of the gradebook; pass --gradebook too")
        return ClassList(roster)
    gradebook, people = required_gradebook(request.gradebook)
    nobody = ClassRun(request.out, assignment.name, assignment.title, lambda: iter(()))
    gradebook.fill(request.gradebook, request.column, nobody, iter(()))
    return ClassList(merged(people, roster), len(people), request.gradebook.read_bytes())
