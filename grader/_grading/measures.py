"""The two kinds of check that look at many answers together: of quality, and of chance."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from grader._model.case import Wrong
from grader._model.suite import StoredCase, StoredCheck
from grader._model.values.codec import decode_untrusted
from grader._model.values.compare import Difference
from grader._runtime.protocol import Observation, Session
from grader._support.errors import GraderFault
from grader._support.translation import tr

from .authors_judge import broken_rule, called
from .cases import CaseRunner, Failure
from .judge import Judge, Verdict


class Trial(NamedTuple):
    """What one seed's cases gave. With `shares`, the failure is the answer that earned least."""

    failure: Failure | None
    shares: Sequence[float] = ()


def run_check(
    runner: CaseRunner,
    session: Session,
    check: StoredCheck,
    cases: Sequence[StoredCase],
    seconds: float,
) -> Trial:
    if check.runs:
        return Trial(_first_biased(runner, session, check, cases, seconds))
    if check.kind != "quality":
        return Trial(runner.first_failure(session, cases, seconds))
    shares, worst = [1.0] * len(cases), None  # A case is passed over if it equals the model's.
    for seen in session.run(runner.function, cases, seconds, "grade"):
        case = cases[seen.position]
        if verdict := runner.judge.verdict(case, seen):
            return Trial(Failure(case, verdict, seen))
        share, shortfall = share_of(runner.judge, check, case, seen.answer or "")
        if share < min(shares):
            worst = Failure(case, Verdict("wrong", "quality", shortfall), seen)
        shares[seen.position] = share
    return Trial(worst, shares)


def share_of(
    judge: Judge, check: StoredCheck, case: StoredCase, answer: str
) -> tuple[float, Difference]:
    """Place a valid answer's value between the case's bounds."""
    opened, shaped = judge.opened(case), judge.shaped(decode_untrusted(answer, judge.given))
    try:
        value = called(judge.assignment, check.judge, (opened, shaped), shaped, opened.args)
    except Wrong as wrong:
        return 0, Difference(str(wrong))
    if not isinstance(value, int | float) or math.isnan(value):
        raise GraderFault(f"judges.py: {check.judge} must return a number, not {value!r:.60}")
    nothing, full = case.bounds
    share = 1 if math.isclose(value, full) else min(1, max(0, (value - nothing) / (full - nothing)))
    measure = tr(check.judge.replace("_", " "))
    return share, Difference(
        tr(
            "its {measure} is {value:,.6g}, where {full:,.6g} earns full credit and "
            "{nothing:,.6g} earns none",
            measure=measure,
            value=value,
            full=full,
            nothing=nothing,
        )
    )


def bias_in(
    judge: Judge, check: StoredCheck, case: StoredCase, answers: Sequence[str]
) -> Difference | None:
    distinct = {text: judge.shaped(decode_untrusted(text, judge.given)) for text in set(answers)}
    opened, shaped = judge.opened(case), [distinct[text] for text in answers]
    known = [opened.args, opened.answer]
    return broken_rule(judge.assignment, check.judge, (opened, shaped), [*distinct.values()], known)


def _first_biased(
    runner: CaseRunner,
    session: Session,
    check: StoredCheck,
    cases: Sequence[StoredCase],
    seconds: float,
) -> Failure | None:
    runs = [case for case in cases for _ in range(check.runs)]
    answers: list[str] = []
    valid: set[Observation | str | None] = set()
    for seen in session.run(runner.function, runs, seconds, "sample"):
        case, is_bare = runs[seen.position], seen == Observation(seen.position, seen.answer)
        if not (is_bare and seen.answer in valid) and (verdict := runner.judge.verdict(case, seen)):
            return Failure(case, verdict, seen)
        valid.add(seen.answer)
        answers.append(seen.answer or "null")
        if len(answers) == check.runs:
            if bias := bias_in(runner.judge, check, case, answers):
                return Failure(case, Verdict("wrong", "chance", bias), seen)
            answers, valid = [], set()
    return None
