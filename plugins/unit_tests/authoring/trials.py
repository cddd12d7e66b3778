"""Running a file of tests on one of the author's own solutions: directly, or in a worker."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from grader import InputError, Submission
from grader.provisional.authoring import runner_of
from grader.provisional.kinds import Assignment, Ungradable

from ..process import Ended, Options, Process
from ..reports import Collected
from ..runtime import TestsRuntime
from ..stored import StoredTests, Test

Start = Callable[[], Process]

_LEAST_SECONDS = 10  # For a test of the model. Only its audit holds it to the students' limit.
_LEARNING = Options(learns=True)


class Trial(NamedTuple):
    importing: Ended
    tests: dict[str, Ended]  # By key.

    @property
    def all(self) -> list[Ended]:
        return [self.importing, *self.tests.values()]

    @property
    def collected(self) -> Sequence[Collected]:
        return self.importing.report.tests


def has_failed(ended: Ended) -> bool:
    return bool(ended.stop or ended.report.cause)


def directly(assignment: Assignment, function: StoredTests, solution: Submission) -> Start:
    is_one_file = not assignment.solution_modules()
    own = {f"{function.module}.py": solution.files[solution.main]} if is_one_file else {}
    files = {**solution.files, **own, **function.files}
    return lambda: Process(assignment, function, None, files, [*files, *solution.unread], _LEARNING)


@contextmanager
def in_a_worker(
    assignment: Assignment, function: StoredTests, solution: Submission
) -> Iterator[TestsRuntime]:
    try:
        with runner_of(assignment, solution, function) as runner:
            assert isinstance(runner.runtime, TestsRuntime)
            yield runner.runtime
    except Ungradable as error:
        raise InputError(f"{assignment.folder / solution.student}: {error}; mend it") from None


def through(runtime: TestsRuntime, function: StoredTests) -> Start:
    return lambda: runtime.process(function, _LEARNING, is_hidden=True)


def tried(
    assignment: Assignment,
    start: Start,
    keys: Sequence[str] | None = None,
) -> Trial:
    """Run the tests with these keys, or all, as far as the first that ends its process."""
    usual = assignment.settings.limits.seconds
    seconds = max(_LEAST_SECONDS, 3 * usual)
    process, found = start(), dict[str, Ended]()
    try:
        importing = process.collect(seconds)
        limits = {each.key: each.seconds for each in importing.report.tests}
        keys = [*limits] if keys is None else keys
        for key, following in zip(keys, [*map(Test, keys[1:]), None], strict=False):
            if has_failed(importing) or not process.alive:
                break
            found[key] = process.run(Test(key), following, max(seconds, 3 * (limits.get(key) or 0)))
    finally:
        process.close()
    return Trial(importing, found)
