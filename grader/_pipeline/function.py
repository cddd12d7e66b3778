"""Grading one function of a submission that has loaded: its verdicts, and then why."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from grader._assignments.suites import whole_function
from grader._feedback.explain import Explainer, needs_probes
from grader._grading.cases import CaseRunner, Failure
from grader._grading.outcomes import FailureContext, Outcome, in_order, outcomes, settled
from grader._grading.selecting import judge_for
from grader._model.suite import StoredCase, StoredFunction, Suite
from grader._runtime.protocol import Runtime, Session

from .near_misses import is_near_miss
from .results import Findings, findings_of

# On a busy core, or a slower one, the same work takes more CPU time, and never much less.
_TIME_SHARE = 0.5


class Progress(NamedTuple):
    """How far one function has come. It holds nothing that a student may not see."""

    function: str
    checks: int
    done: int
    title: str = ""  # Of the check that runs now. Once all are done, the verdict is known.
    passed: int = 0


Listener = Callable[[Progress], object]


class Undecided(Exception):
    """The verdict could be another if this function had the machine to itself."""


@dataclass(frozen=True)
class FunctionGrader:
    suite: Suite
    runtime: Runtime
    minimise: bool
    listen: Listener
    is_alone: bool = True  # Otherwise other functions run meanwhile, and it may be `Undecided`.

    def findings(self, function: StoredFunction) -> Findings:
        suite, runner = self.suite, self._runner(function)
        verdicts = self._verdicts(runner)
        if suite.is_partial and any(map(needs_probes, verdicts)):
            runner = self._runner(whole_function(suite, function.name))
        private = _PrivatePart(suite) if suite.assignment.has_private_part else None
        explainer = Explainer(runner, private, minimise=self.minimise)
        explained = [(each, explainer.explain(each)) for each in verdicts]
        percent = suite.assignment.settings.near_miss
        is_near = percent and is_near_miss(runner, [why for _, why in explained])
        return findings_of(function, explained, near_miss=percent if is_near else 0)

    def _runner(self, function: StoredFunction) -> CaseRunner:
        return CaseRunner(self.runtime, judge_for(self.suite.assignment, function))

    def _verdicts(self, runner: CaseRunner) -> list[Outcome]:
        name, checks, found = runner.function.name, in_order(runner.function), []
        share = None if self.is_alone else _TIME_SHARE
        with closing(outcomes(runner, self.suite.stored.seeds, time_share=share)) as coming:
            for done, check in enumerate(checks):
                self.listen(Progress(name, len(checks), done, check.title))
                found.append(outcome := next(coming))
                if not self.is_alone and _may_come_from_load(outcome):
                    raise Undecided
        verdicts = settled(found)
        passed = sum(each.status == "passed" for each in verdicts)
        self.listen(Progress(name, len(checks), len(checks), passed=passed))
        return verdicts


def _may_come_from_load(outcome: Outcome) -> bool:
    error = isinstance(outcome.evidence, FailureContext) and outcome.evidence.failure.seen.error
    return outcome.status in ("timeout", "memory", "grader_error") or bool(error and error.doubtful)


class _PrivatePart(NamedTuple):
    """Imports the shrinker when it is first needed: Hypothesis takes 0.1 s, and kits lack both."""

    suite: Suite

    def shrink(self, runner: CaseRunner, session: Session, context: FailureContext) -> Failure:
        from grader._authoring.shrink import shrink

        return shrink(runner, session, context)

    def answered(self, runner: CaseRunner, args: str) -> StoredCase | None:
        from grader._authoring.shrink import answered

        return answered(runner, args)

    def with_cases(self, function: StoredFunction) -> StoredFunction:
        is_built = function.checks[0].public or not self.suite.is_partial
        return function if is_built else whole_function(self.suite, function.name)
