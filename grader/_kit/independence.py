"""Refusing judges and figures that would not work in a kit, where the private files are gone."""

from dataclasses import replace
from pathlib import Path

from grader._assignments.limits import limited
from grader._assignments.modules import module_of
from grader._grading.judge import judge_for
from grader._model.suite import Suite
from grader._model.values.codec import decode
from grader._support.errors import GraderFault, InputError, where_raised


def require_working(suite: Suite, copy: Path) -> None:
    """Import the copies and run each judge once, which shows up a data file that is read."""
    assignment = replace(suite.assignment, folder=copy.resolve())
    try:
        for path in assignment.public_modules():
            with limited(assignment, f"importing {path.name}"):
                module_of(assignment, path.stem)
        for function in suite.stored.functions:
            judge = judge_for(assignment, function)
            cases = (case for check in function.checks for case in check.public if case.answer)
            if function.judge and (case := next(cases, None)):
                judge.fault_in_value(case, judge.shaped(decode(case.answer, judge.given)))
    except Exception as error:
        is_described = isinstance(error, GraderFault)
        problem = str(error) if is_described else where_raised(error, assignment.folder)
        raise InputError(
            f"{problem.replace(str(assignment.folder), str(suite.assignment.folder))}, once the "
            "private files are gone; store what it needs with Function(facts=...)"
        ) from None
