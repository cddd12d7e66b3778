"""Finding the line behind a failed test, by replaying the plain calls that it made of the model.

Those are cases of an ordinary function or class, so the explainer for such tasks does the rest.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace as with_fields
from typing import NamedTuple

from msgspec.structs import replace

from grader.provisional.explainers import (
    FailureContext,
    LineFinder,
    Pointed,
    PrivatePart,
    finder_for,
    show_call,
)
from grader.provisional.kinds import (
    Assignment,
    CaseRunner,
    Failure,
    Shape,
    StoredCase,
    StoredCheck,
    StoredClass,
    StoredFunction,
    StoredPython,
    decode,
    judge_for,
)
from grader.provisional.python import PythonRuntime
from grader.provisional.values import Thrown

from .judge import report_in
from .runtime import TestsRuntime
from .stored import StoredTests

_SECONDS = 0.3
_MOST_SOUGHT = 12  # Failures of one file. Reports fold the rest away.
_TOLERANCE = 1e-9


def replaying(
    python: PythonRuntime,
    assignment: Assignment,
    function: StoredTests,
    name: str,
    cases: Sequence[StoredCase],
) -> CaseRunner:
    """Make a task of one function or class, with one check. It gives no credit."""
    check = StoredCheck(f"{name}.calls", "", "correctness", None, False, "", tuple(cases), ())
    task: StoredPython
    if name in function.properties:
        results = (each for case in cases for each in decode(case.answer))
        raised = sorted({each.name for each in results if type(each) is Thrown})
        task = StoredClass(name, shape=Shape("list", (Shape("any"),)), step_raises=tuple(raised))
        task = replace(task, properties=function.properties[name])
    else:
        task = StoredFunction(name)
    assignment = with_fields(assignment, settings=replace(assignment.settings, near_miss=0))
    task = replace(task, checks=(check,), tolerance=_TOLERANCE)
    return CaseRunner(python, judge_for(assignment, task))


class _Search(NamedTuple):
    runner: CaseRunner
    finder: LineFinder


class ReplayedCalls(LineFinder):
    def __init__(self, runner: CaseRunner, private: PrivatePart | None) -> None:
        super().__init__(runner, private)
        assert isinstance(runner.runtime, TestsRuntime)
        assert isinstance(runner.function, StoredTests)
        self._python, self._function = runner.runtime.python, runner.function
        self._searches: dict[tuple[str, bool], _Search] = {}
        self._left = _MOST_SOUGHT

    def at_failure(self, context: FailureContext, shown: Failure, *, is_alone: bool) -> Pointed:
        error, check = shown.seen.error, context.check
        if self._left <= 0 or shown.is_unwritten or (error and not error.exception and error.types):
            return Pointed()
        self._left -= _MOST_SOUGHT // 2 if shown.seen.stopped else 1
        for name, cases in reversed(self._function.test_of(check).calls.items()):
            runner, finder = self._search(name, check.hidden)
            with closing(self._python.start()) as worker:
                failure = runner.first_failure(worker, cases, _SECONDS)
            # Where a call only runs slowly, the test's own verdict says all that is known.
            if failure and (shown.seen.stopped or not failure.seen.stopped):
                replayed = FailureContext(runner.function.checks[0], failure, (), 0, _SECONDS)
                found = finder.at_failure(replayed, failure, is_alone=True)
                return found if self._is_shown(runner, failure, shown) else _edits_in(found)
        return Pointed()

    def _is_shown(self, runner: CaseRunner, replayed: Failure, shown: Failure) -> bool:
        """Facts and a tree of calls hold only for the very call that the report has."""
        if runner.function.has_steps:
            return not self._function.check_of(shown.case).strategy
        call, _ = show_call(runner.function.name, decode(replayed.case.args))
        return report_in(shown.seen).script.endswith(call)

    def _search(self, name: str, is_hidden: bool) -> _Search:
        """Hidden tests have no say in the line for a visible one."""
        if (name, is_hidden) not in self._searches:
            tests = (
                self._function.test_of(c)
                for c in self._function.checks
                if is_hidden or not c.hidden
            )
            cases = dict.fromkeys(case for test in tests for case in test.calls.get(name, ()))
            runner = replaying(
                self._python, self.runner.judge.assignment, self._function, name, [*cases]
            )
            self._searches[name, is_hidden] = _Search(runner, finder_for(runner))
        return self._searches[name, is_hidden]


def _edits_in(found: Pointed) -> Pointed:
    edits = tuple(pointer for pointer in found.pointers if pointer.id.startswith("edit_"))
    return Pointed(edits, patch=found.patch)
