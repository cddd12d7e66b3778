"""Refusing judges and figures that would not work in a kit, where the private files are gone."""

from dataclasses import replace
from pathlib import Path

from .._assignment import Assignment
from .._authoring.privacy import import_problems
from .._errors import GraderFault, InputError, where_raised
from .._grading.judge import Judge
from .._limited import limited
from .._suite import Suite
from .._values.codec import decode


def require_public_imports(assignment: Assignment) -> None:
    if problem := next(import_problems(assignment), None):
        raise InputError(problem)


def require_working(suite: Suite, copy: Path) -> None:
    """Import the copies and run each judge once, which shows up a data file that is read."""
    assignment = replace(suite.assignment, folder=copy.resolve())
    try:
        for path in assignment.public_modules():
            with limited(assignment, f"importing {path.name}"):
                assignment.module(path.stem)
        for function in suite.stored.functions:
            judge = Judge(assignment, function)
            cases = (case for check in function.checks for case in check.public if case.answer)
            if function.judge and (case := next(cases, None)):
                judge.fault_in_value(case, judge.shaped(decode(case.answer)))
    except Exception as error:
        is_described = isinstance(error, GraderFault)
        problem = str(error) if is_described else where_raised(error, assignment.folder)
        raise InputError(
            f"{problem.replace(str(assignment.folder), str(suite.assignment.folder))}, once the "
            "private files are gone; store what it needs with Function(facts=...)"
        ) from None
