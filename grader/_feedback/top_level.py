"""Failures that come from a Python file's top-level lines, whether they were run or not."""

from contextlib import closing

from grader._grading.cases import CaseRunner, Failure
from grader._runtime.python.runtime import PythonRuntime


def spoiling_demo(runner: CaseRunner, failure: Failure, seconds: float) -> str:
    """Say where the file's calls of its own functions begin, if the case passes without them."""
    if isinstance(runner.runtime, PythonRuntime) and (found := runner.runtime.without_demos()):
        with closing(found[0]) as session:
            return "" if runner.first_failure(session, [failure.case], seconds) else found[1]
    return ""


def origin_of_missed_name(runner: CaseRunner, failure: Failure) -> str:
    missed = failure.seen.error and failure.seen.error.missed
    runtime = runner.runtime
    return runtime.origin_of(missed) if missed and isinstance(runtime, PythonRuntime) else ""


def relied_on(runner: CaseRunner) -> str:
    runtime = runner.runtime
    return runtime.relied_on(runner.function.name) if isinstance(runtime, PythonRuntime) else ""
