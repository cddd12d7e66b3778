"""The code that a worker gets: the student's, beside the assignment's own."""

from collections.abc import Collection

from msgspec.structs import replace

from grader._assignments.modules import given_sources, handed_out
from grader._intake.names import holds_module, is_code, is_python
from grader._intake.python.preparing import prepare
from grader._model.assignment import Assignment
from grader._model.submission import PythonCode, Submission
from grader._model.suite import StoredTask


def code_of(
    submission: Submission, assignment: Assignment, task: StoredTask, names: Collection[str]
) -> PythonCode:
    """Its main module is the task's, and should define `names`. Raises Ungradable."""
    name, main = task.module or assignment.name, submission.main
    own, given = handed_out(assignment), given_sources(assignment)
    given = {module: given[module] for module in given if module not in (name, *task.modules)}
    others = [k for k in submission.files if k != main and is_code(k) and not is_python(k)]
    # The assignment's copy wins over one that is handed in.
    copies = [k for k in submission.files if any(holds_module(k, m) for m in (*own, *given))]
    files = {k: v for k, v in submission.files.items() if k == main or k not in (*others, *copies)}
    submission = replace(submission, files=files, unread=(*submission.unread, *others))
    code = prepare(submission, name, names, task.modules)
    return replace(code, handed_out=own, given_modules=given)
