"""Choosing the runtime for a submission."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader._assignments.modules import handed_out
from grader._intake.names import is_code, is_python, original_stem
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
    if functions[0].kind == "program":
        from .programs.runtime import ProgramRuntime  # Functions are spared its imports.

        return ProgramRuntime(submission, assignment, functions[0])
    own = handed_out(assignment)
    others = [
        k for k in submission.files if k != submission.main and is_code(k) and not is_python(k)
    ]
    # The assignment's copy wins over one that is handed in.
    files = {
        k: v
        for k, v in submission.files.items()
        if k == submission.main or (original_stem(k) not in own and k not in others)
    }
    names = [function.name for function in functions]
    code = prepare(
        replace(submission, files=files, unread=(*submission.unread, *others)),
        assignment.name,
        names,
    )
    return PythonRuntime(replace(code, handed_out=own), assignment, functions, python)
