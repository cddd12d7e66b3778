"""Choosing the runtime for a submission."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader._assignments.modules import handed_out
from grader._intake.names import original_stem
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
    own = handed_out(assignment)
    # The assignment's copy wins over one that is handed in.
    files = {
        k: v
        for k, v in submission.files.items()
        if k == submission.main or original_stem(k) not in own
    }
    names = [function.name for function in functions]
    code = prepare(replace(submission, files=files), assignment.name, names)
    return PythonRuntime(replace(code, handed_out=own), assignment, functions, python)
