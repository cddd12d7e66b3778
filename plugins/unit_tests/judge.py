"""A test's verdict is its own."""

import math
from dataclasses import dataclass

from grader.provisional.kinds import Difference, Judge, Observation, StoredCase, Verdict
from grader.translation import tr

from .reports import Report
from .stored import StoredTests

_WITH_A_SCORE = ("", "failed", "raised")  # As on Gradescope, a score stands if the test then fails.


@dataclass(frozen=True)
class TestsJudge(Judge):
    function: StoredTests

    def verdict(self, case: StoredCase, seen: Observation) -> Verdict | None:
        report, verdict = report_in(seen), None
        if seen.error:
            verdict = Verdict(seen.error.status, "returns")
        elif report.cause:
            verdict = Verdict("wrong", "answer", Difference(_message(report)))
        is_cut_short = seen.stopped or (seen.error and seen.error.types == ("forbidden",))
        if report.score is None or report.cause not in _WITH_A_SCORE or is_cut_short:
            return verdict
        if report.score >= (most := self.function.check_of(case).points or 0):
            return None
        given = tr("the test gives it {score:g} of {most:g} points", score=report.score, most=most)
        verdict = verdict or Verdict("wrong", "answer", Difference(given))
        credit = math.floor(round(1e6 * max(0, report.score) / (most or 1), 3)) / 1e6
        return verdict._replace(credit=credit)


def report_in(seen: Observation) -> Report:
    assert isinstance(seen.evidence, Report)
    return seen.evidence


def _message(report: Report) -> str:
    if report.exception:
        error = f"{report.exception}: {report.message}"
        return tr("gave something that the test cannot use ({error})", error=error)
    return tr("fails the test: {message}", message=report.message or report.statement)
