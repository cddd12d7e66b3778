"""Getting an assignment's suite, from a kit or by building it, and lending its private part."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader._assignments.finding import find_assignment
from grader._assignments.suite_files import read_suite
from grader._feedback.lines import PrivatePart
from grader._grading.cases import CaseRunner, Failure
from grader._grading.outcomes import FailureContext
from grader._model.assignment import SUITE_FILE, Assignment
from grader._model.suite import (
    StoredCase,
    StoredCheck,
    StoredSuite,
    StoredTask,
    Suite,
    covers,
    share_points,
)
from grader._plugins.kinds import KindMissing
from grader._plugins.registry import installed
from grader._runtime.protocol import Session
from grader._support.errors import InputError
from grader._support.translation import tr

from .settings import verify_settings


def load_suite(
    assignment: str | Path, *, seed: int | None = None, language: str | None = None
) -> Suite:
    """Load an installed assignment, a folder or a course file.

    `seed` replaces the second seed, and `language` the one in its settings.
    """
    found = find_assignment(assignment, language)
    return suite_of(found, stored_suite(found, seed))


def partial_suite(
    assignment: Assignment, seed: int | None = None, only: Sequence[str] = ()
) -> Suite:
    """Load the cases of just the functions in `only`, or of those that are graded."""
    only = only or assignment.settings.functions
    return suite_of(assignment, stored_suite(assignment, seed, only))


def stored_suite(
    assignment: Assignment, seed: int | None = None, only: Sequence[str] = ()
) -> StoredSuite:
    if assignment.has_private_part:
        from grader._authoring.cache.pieces import built_suite  # Kits lack it.

        return built_suite(assignment, seed, only)
    if seed is not None:
        raise InputError("a kit replays stored cases and cannot draw new ones; leave out --seed")
    try:
        if not assignment.draws or find_spec("grader.figures"):
            return read_suite(assignment.folder / SUITE_FILE)
    except KindMissing:
        if find_spec("grader._kit"):  # The whole grader lacks a plugin.
            raise
    with assignment.speaking():
        raise InputError(
            tr(
                "the grader that is installed came with another kit; in this one, run "
                "`python -m pip install -r requirements.txt`"
            )
        )


def suite_of(assignment: Assignment, stored: StoredSuite) -> Suite:
    """Apply the settings that need no new build: which functions, what is hidden, and points."""
    verify_settings(assignment, stored)
    settings, course = assignment.settings, assignment.course
    layers = assignment.own_settings.points, course.points if course else {}
    functions = []
    for function in stored.functions:
        if not settings.functions or function.name in settings.functions:
            checks = (
                function.concealed(check)
                if check.hidden or any(covers(key, check.id) for key in settings.hidden)
                else check
                for check in function.checks
            )
            functions.append(replace(function, checks=tuple(checks)))
    points = share_points(functions, *layers)
    if assignment.has_private_part:
        # In other formats, secret data commonly repeats the samples.
        for warning in (*stored.warnings, *(() if assignment.format else _exposed(functions))):
            installed().warn(warning)
    return Suite(assignment, replace(stored, functions=tuple(functions)), points)


def _exposed(functions: Iterable[StoredTask]) -> Iterator[str]:
    """Name the hidden checks whose cases students get anyway. Draws share a few by chance."""
    for function in functions:
        for check in (check for check in function.checks if check.hidden):
            own = {case.args for case in check.cases}
            shown = {case.args for c in function.checks if not c.hidden for case in c.public}
            if len(shared := own & shown) > (len(own) // 2 if check.strategy else 0):
                yield (
                    f"{check.id} is hidden, but {len(shared):,} of its {len(own):,} cases are "
                    "also in a public check, where students can read them"
                )


def private_part(suite: Suite) -> PrivatePart | None:
    return _PrivatePart(suite) if suite.assignment.has_private_part else None


class _PrivatePart(NamedTuple):
    """Imports the shrinker when it is first needed: Hypothesis takes 0.1 s, and kits lack both."""

    suite: Suite

    def shrink(self, runner: CaseRunner, session: Session, context: FailureContext) -> Failure:
        from grader._authoring.shrink import shrink

        return shrink(runner, session, context)

    def answered(self, runner: CaseRunner, args: str) -> StoredCase | None:
        from grader._authoring.shrink import answered

        return answered(runner, args)

    def fresh_cases(
        self, runner: CaseRunner, checks: Sequence[StoredCheck]
    ) -> Sequence[StoredCase]:
        if not any(check.strategy for check in checks):
            return ()
        from grader._authoring.shrink import drawn_afresh

        return drawn_afresh(runner, checks)

    def failure_of(self, runner: CaseRunner, mistake: str, case: StoredCase) -> Failure | None:
        from grader._authoring.authoring import failure_of_mistake

        return failure_of_mistake(runner, mistake, case)

    def with_cases(self, function: StoredTask) -> StoredTask:
        if function.checks[0].public:
            return function
        only = [function.name]
        built = partial_suite(self.suite.assignment, self.suite.stored.seeds[-1], only)
        return built.chosen(only)[0]
