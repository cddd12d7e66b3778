"""Choosing the runtime for a submission."""

from collections.abc import Sequence

from grader._intake.python.preparing import prepare
from grader._model.assignment import Assignment
from grader._model.submission import Submission
from grader._model.suite import StoredFunction

from .protocol import Runtime
from .python.runtime import PythonRuntime


def runtime_for(
    assignment: Assignment,
    functions: Sequence[StoredFunction],
    submission: Submission,
    python: tuple[int, int] | None = None,
) -> Runtime:
    """Raises Ungradable. `python` is the instructor's version, where that may not be this one."""
    code = prepare(submission, assignment.name, [function.name for function in functions])
    return PythonRuntime(code, assignment.settings, functions, python)
