"""What a kind of task needs in order to run Python in workers, with a service of its own."""

from grader._intake.python.outline import imported_words
from grader._runtime.python import forbidden
from grader._runtime.python.code import code_of
from grader._runtime.python.replies import ForbiddenUse, Raised
from grader._runtime.python.runtime import PythonRuntime
from grader._runtime.python.sandboxes import python_for
from grader._runtime.python.wording import case_error, exit_of
