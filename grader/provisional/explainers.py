"""What an explainer needs in order to run a failure again, and to say what it finds."""

from grader._drawing.outline import outline
from grader._feedback.deadline import Deadline, OutOfTime
from grader._feedback.lines import LineFinder, Pointed, PrivatePart, finder_for
from grader._grading.cases import run_check
from grader._grading.judge import broken_rule
from grader._grading.outcomes import FailureContext, Outcome, outcomes
from grader._model.values.display import show_briefly, show_call
from grader._runtime.python.runtime import PythonRuntime
