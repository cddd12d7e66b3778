"""Explaining a test that fails: the steps that led to it, and the mistake."""

from collections.abc import Sequence
from contextlib import closing
from itertools import takewhile

from grader import Counterexample, Diagnosis
from grader.provisional.kinds import (
    KEPT_STATE,
    Answer,
    CaseRunner,
    Failure,
    Feedback,
    Observation,
    Purpose,
    StoredCase,
    Verdict,
    decode,
    difference,
    hashed,
)
from grader.provisional.values import Shown, show_around
from grader.translation import phrase, tr

from .judge import report_in
from .process import Options
from .runtime import TestsRuntime
from .stored import StoredTests

_SHRINKING_SECONDS = 3  # On top of the test's own limit.
_MOST_REPLAYS = 3  # For one file. Each takes a worker.
_LONGEST_STATEMENT = 200


class TestsFeedback(Feedback):
    function: StoredTests
    late = phrase("{reason} in this test")

    def __init__(self, runner: CaseRunner) -> None:
        super().__init__(runner)
        assert isinstance(runner.runtime, TestsRuntime)
        self._runtime = runner.runtime
        self._passes_alone: dict[str, bool] = {}

    def counterexample(self, failure: Failure, earlier: Sequence[StoredCase]) -> Counterexample:
        report, error = report_in(failure.seen), failure.seen.error
        script, is_abridged = report.script, report.is_abridged
        if self._passes_alone.get(failure.case.args):
            script, is_abridged = report.with_earlier
        if report.statement and not (error or report.expected):
            statement = report.statement[:_LONGEST_STATEMENT]
            script += "\n" + tr("# The test then fails at: {statement}", statement=statement)
        expected, got = self.answers(failure)
        return Counterexample(
            call=script.strip("\n"),
            expected=expected.text,
            got=got.text,
            differs_at=(expected.span, got.span) if expected.span and got.span else (),
            abridged=is_abridged,
            traceback=error.frames if error else (),
            printed=report.printed,
        )

    def answers(self, failure: Failure) -> tuple[Shown, Shown]:
        report = report_in(failure.seen)
        if not report.values:
            return Shown(report.expected), Shown("" if failure.seen.error else report.got)
        expected, got = map(decode, report.values)
        trail = found.trail if (found := difference(expected, got, 0)) else ()
        return show_around(expected, trail), show_around(got, trail)

    def with_fewest_steps(
        self, failure: Failure, earlier: Sequence[StoredCase], seconds: float, answer: Answer | None
    ) -> tuple[Failure, Sequence[StoredCase]]:
        """Have Hypothesis shrink it."""
        is_drawn = self.function.check_of(failure.case).strategy
        if not is_drawn or failure.seen.stopped or failure.is_unwritten:
            return failure, earlier
        with closing(self._runtime.start(Options(shrinks=True))) as session:
            small = self.runner.first_failure(session, [failure.case], seconds + _SHRINKING_SECONDS)
        return small if small and not small.seen.stopped else failure, earlier

    def hint(self, failure: Failure) -> Diagnosis | None:
        if known := super().hint(failure):
            return known
        return KEPT_STATE if self._is_right_alone(failure) else None

    def probed(self, purpose: Purpose = "probe") -> Sequence[tuple[StoredCase, Observation]]:
        """Every probe is a test, and so has been run already."""
        seen, name = self._runtime.first_seen, self.function.name
        probes = takewhile(lambda case: (name, case.args) in seen, self.function.probes)
        pairs = ((case, seen[name, case.args]) for case in probes)
        return [*takewhile(lambda pair: not pair[1].stopped, pairs)]

    def _is_right_alone(self, failure: Failure) -> bool:
        check, tried = self.function.check_of(failure.case), self._passes_alone
        is_first = check is next(
            each for each in self.function.checks if each.hidden == check.hidden
        )
        # Once one fails alone too, the fault is most likely no matter of state.
        if not (is_first or check.strategy or failure.verdict.status == "missing") and all(
            tried.values()
        ):
            seconds = self.runner.seconds_for(check)
            if len(tried) < _MOST_REPLAYS:
                tried[failure.case.args] = not self.runner.replay((), failure.case, seconds)
        return tried.get(failure.case.args, False)

    def mark_of_failure(self, verdict: Verdict, seen: Observation) -> str:
        return f"!{seen.error.types[0]}" if seen.error else hashed(report_in(seen).got)
