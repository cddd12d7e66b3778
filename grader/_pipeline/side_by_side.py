"""Grading one submission's functions on several cores, with the verdicts that one core gives."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from grader._model.submission import Submission
from grader._model.suite import StoredFunction, Suite
from grader._runtime.protocol import Runtime
from grader._runtime.python.launching import close_hosts
from grader._runtime.selecting import runtime_for
from grader._support.processes import in_processes

from .function import FunctionGrader, Listener
from .results import Findings


def side_by_side(
    suite: Suite,
    submission: Submission,
    functions: Sequence[StoredFunction],
    processes: int,
    listen: Listener,
) -> dict[str, Findings]:
    """Leave out any function that is undecided, or meets any trouble, to be graded alone."""
    names = (function.name for function in functions)
    with closing(in_processes(_Task(suite, submission), names, processes, listen)) as outcomes:
        return {name: found for name, found in outcomes if isinstance(found, Findings)}


@dataclass
class _Task:
    suite: Suite
    submission: Submission

    def __call__(self, name: str, tell: Listener) -> Findings:
        with self.suite.assignment.speaking():
            grader = FunctionGrader(self.suite, self._runtime, True, tell, is_alone=False)
            return grader.findings(*self.suite.chosen([name]))

    @cached_property
    def _runtime(self) -> Runtime:
        stored = self.suite.stored
        return runtime_for(self.suite.assignment, stored.functions, self.submission, stored.python)

    def close(self) -> None:
        close_hosts()
