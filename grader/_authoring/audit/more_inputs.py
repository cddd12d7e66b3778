"""Trying a mutant that has passed the suite on many more of the author's own inputs."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, suppress
from functools import partial
from typing import NamedTuple

from grader._assignments.limits import STEP_SECONDS, limited
from grader._authoring.answering import answerer_for
from grader._authoring.catalogue import Entry, runner_of, submission_of
from grader._feedback.feedback import feedback_for
from grader._grading.cases import CaseRunner, Failure
from grader._grading.outcomes import FailureContext
from grader._model.suite import StoredCase, StoredCheck, StoredTask, Suite
from grader._model.values.codec import decode
from grader._model.values.size import size_of
from grader._support.errors import GraderFault, InputError

from .examples import example_of

_MORE = 1_000  # From each strategy, and from each `generate`.
_BATCH, _MAX_STOPS = 100, 3  # Cases that share a time limit, and how often one may be passed.

_Cases = list[tuple[StoredCheck, list[StoredCase]]]


class Catch(NamedTuple):
    check: str
    example: str  # As Python.


class MoreInputs:
    """Serves one audit, and makes a function's inputs when a mutant of it first survives."""

    def __init__(self, suite: Suite) -> None:
        self._suite, self._assignment = suite, suite.assignment
        self._made: dict[str, _Cases] = {}
        self._passed: dict[tuple[str, str], _Cases] = {}

    def tried(
        self, mutant: Entry, original: Entry, functions: Sequence[StoredTask]
    ) -> tuple[Catch | None, int]:
        """Find an input that only the mutant fails, or else count those that it passes."""
        survived = 0
        for function in functions:
            passed = self._passed_by(original, function)
            with self._runner(mutant, function) as runner:
                for check, cases in passed:
                    seconds = self._seconds(check)
                    for case, passes in _fates(runner, cases, seconds):
                        survived += passes
                        # Alone, as an example has neither the others' state nor their time spent.
                        found = None if passes else runner.replay((), case, seconds)
                        if found and found.verdict.status != "unjudged":
                            return self._catch(runner, original, check, found), survived
        return None, survived

    def _catch(
        self, runner: CaseRunner, original: Entry, check: StoredCheck, failure: Failure
    ) -> Catch:
        from grader._authoring.shrink import answered, shrink  # Slow: it imports Hypothesis.

        seconds, small = self._seconds(check), failure
        with suppress(GraderFault, InputError):
            if failure.case.choices and not failure.seen.stopped:
                with closing(runner.runtime.start()) as session:
                    small = shrink(runner, session, FailureContext(check, failure, (), 0, seconds))
            if not failure.seen.stopped:  # Or it might only be slow, for the shorter limit.
                ask = partial(answered, runner)
                small, _ = feedback_for(runner).with_fewest_steps(small, (), seconds, ask)
        with self._runner(original, runner.function) as right:
            is_proof = small is failure or (
                runner.replay((), small.case, seconds) and not right.replay((), small.case, seconds)
            )
        args = decode((small if is_proof else failure).case.args, runner.judge.given)
        return Catch(check.id, example_of(args))

    def _passed_by(self, original: Entry, function: StoredTask) -> _Cases:
        """An input that the unchanged solution fails proves nothing about a change."""
        if function.name not in self._made:
            self._made[function.name] = self._make(function)
        if (key := (original.source, function.name)) not in self._passed:
            self._passed[key] = []
            with self._runner(original, function) as runner:
                for check, cases in self._made[function.name]:
                    fates = _fates(runner, cases, self._seconds(check))
                    self._passed[key].append((check, [case for case, passes in fates if passes]))
        return self._passed[key]

    def _make(self, function: StoredTask) -> _Cases:
        from grader._authoring.fresh import fresh_cases, generated_cases  # As above.
        from grader._authoring.validation import declared_in_time

        declared = declared_in_time(self._assignment)[function.name]
        known = {case.args for check in function.checks for case in check.cases}
        made: _Cases = []
        with closing(answerer_for(self._assignment, declared)) as answerer:
            for check in (c for c in function.checks if c.kind == "correctness" and not c.runs):
                cases: list[StoredCase] = []
                for source in (generated_cases, fresh_cases):
                    with (
                        suppress(GraderFault),  # A model that is too slow for so many.
                        limited(self._assignment, "making more inputs", STEP_SECONDS),
                    ):
                        cases += source(answerer, check, _MORE)
                cases += function.tiny_cases.get(check.id.partition(".")[2], ())
                new = {case.args: case for case in cases if case.args not in known}
                known |= new.keys()
                made.append((check, sorted(new.values(), key=lambda case: size_of(case.args))))
        return made

    def _runner(self, entry: Entry, function: StoredTask) -> AbstractContextManager[CaseRunner]:
        return runner_of(self._assignment, submission_of(self._assignment, entry), function)

    def _seconds(self, check: StoredCheck) -> float:
        return check.seconds or self._assignment.settings.limits.seconds


def _fates(
    runner: CaseRunner, cases: Sequence[StoredCase], seconds: float
) -> Iterator[tuple[StoredCase, bool]]:
    """Say whether each case is passed, until `_MAX_STOPS` have run out of time or memory."""
    start = stops = 0
    while start < len(cases) and stops < _MAX_STOPS:
        batch, failed = cases[start : start + _BATCH], set()
        with closing(runner.runtime.start()) as session:
            for failure in runner.failures(session, batch, seconds, "search"):
                failed.add(failure.seen.position)
                if failure.seen.stopped:
                    batch, stops = batch[: failure.seen.position + 1], stops + 1
                    break
        yield from ((case, position not in failed) for position, case in enumerate(batch))
        start += len(batch)
