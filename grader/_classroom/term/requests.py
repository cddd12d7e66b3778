"""What a term asks of the grading of one week."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader._assignments.finding import from_course, in_language
from grader._model.assignment import Assignment
from grader._plugins.contracts import Remark
from grader._support.errors import InputError
from grader._support.translation import tr

from ..collecting.class_list import nobody_in
from ..collecting.inputs import InTerm, Options, Request, request_in_term
from ..plugins import required_gradebook
from .weeks import Planned


def week_request(week: Planned, options: Options, in_term: InTerm) -> Request:
    assignment = in_language(from_course(week.written), options.language)
    own = replace(
        options,
        out=options.out / week.name,
        submissions=week.downloads,
        rosters=week.written.existing("roster"),
        gradebook=next(iter(week.written.existing("gradebook")), None),
        column=str(week.settings.column) or None,
        release=week.settings.release,
    )
    return request_in_term(assignment, own, in_term)


def with_column(
    request: Request, week: Planned, weeks: Sequence[Planned], remarks: list[Remark]
) -> Request:
    """Find the week's column. A gradebook from before it was made still lists the class."""
    if request.column or not (path := request.gradebook):
        return request
    assignment, others = request.assignment, [each for each in weeks if each is not week]
    columns: list[str | None] = [*week.names.own]
    if all(other.settings.extends != week.settings.extends for other in others):
        columns += [assignment.title, assignment.name]
    if all(path not in other.written.paths("gradebook") for other in others):
        columns.append(None)  # The gradebook is the week's own, so its only column will do.
    problems = []
    for column in columns:
        if not (problem := _problem_with(path, column, assignment)):
            return replace(request, column=column)
        problems.append(problem)
    why = tr(
        "is not filled in for this week; give the week a `column`, or export it again ({why})",
        why=problems[-1] if columns[-1] is None else problems[0],
    )
    remarks.append((str(path), why))
    return replace(request, gradebook=None, rosters=(path, *request.rosters))


def _problem_with(path: Path, column: str | None, assignment: Assignment) -> str:
    gradebook, _ = required_gradebook(path)
    try:
        gradebook.fill(path, column, nobody_in(assignment), iter(()))
    except InputError as error:
        return str(error)
    return ""
