"""Lending an explanation the model and the strategies, where an assignment has them."""

from typing import NamedTuple

from grader._feedback.lines import PrivatePart
from grader._grading.cases import CaseRunner, Failure
from grader._grading.outcomes import FailureContext
from grader._model.suite import StoredCase, StoredTask, Suite
from grader._runtime.protocol import Session

from .suites import partial_suite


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

    def with_cases(self, function: StoredTask) -> StoredTask:
        if function.checks[0].public:
            return function
        only = [function.name]
        return partial_suite(self.suite.assignment, self.suite.stored.seeds[-1], only).chosen(only)[
            0
        ]
