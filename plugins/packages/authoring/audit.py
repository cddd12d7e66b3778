"""Testing that each submission filed in a package gets the verdict of its folder."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace as with_fields

from grader import CheckResult, Result, Submission, Suite
from grader.provisional.authoring import (
    AuditLine,
    Grade,
    in_any_language,
    runner_of,
    with_more_time,
)
from grader.provisional.kinds import StoredCase

from ...programs.authoring import program_of
from .files import Package
from .problem import read_problem
from .programs import Expectation, Filed, filed_submissions, matches

_CODES = {"wrong": "WA", "timeout": "TLE", "error": "RTE", "memory": "RTE"}
_WORDS = {"AC": "accepted", "WA": "wrong answer", "TLE": "too slow", "RTE": "run-time error"}


def package_findings(suite: Suite, grade: Grade, *, margins: bool) -> Iterator[AuditLine]:
    assignment, function = suite.assignment, program_of(suite)
    package = Package(assignment.folder, read_problem(assignment.folder))
    suite = with_fields(suite, assignment=in_any_language(assignment))
    seconds, paces = function.checks[0].seconds or 0, function.paces
    others = "".join(f", and {seconds * pace:g} s in {name}" for name, pace in paces.items())
    yield AuditLine(f"{assignment.title}: {seconds:g} s for each case{others}", "")
    bounds, legacy = package.problem.bounds, package.problem.is_legacy
    margin = bounds.time_safety_margin if legacy else bounds.time_multipliers.time_limit_to_tle
    for filed in filed_submissions(package):
        if not filed.expectations:
            yield AuditLine(filed.name, "its folder names no verdict", skipped=True)
        elif not filed.submission:
            yield AuditLine(filed.name, "it is in no language that is installed", skipped=True)
        else:
            line = _finding(suite, grade, filed, filed.submission, legacy=legacy)
            is_slow = any(each.required == ("TLE",) for each in filed.expectations)
            if margins and is_slow and not line.problem:
                generous = with_more_time(suite, margin)
                if _finding(generous, grade, filed, filed.submission, legacy=legacy).problem:
                    line = AuditLine(
                        filed.name, f"is fast enough with {margin:g} times the limit", True
                    )
            yield line
            if not line.problem:
                yield from _findings_on_cases(suite, filed, filed.submission)


def _finding(
    suite: Suite, grade: Grade, filed: Filed, work: Submission, *, legacy: bool
) -> AuditLine:
    result = grade(suite, work, ())
    failed = [check for check in result.checks if check.status not in ("passed", "skipped")]
    if result.score is None or (failed and not failed[0].counterexample):
        return AuditLine(filed.name, f"cannot be judged: {'; '.join(result.flags)}", True)
    codes = [_CODES[check.status] for check in failed]
    # Grading stops at a group's first failure. The legacy format goes by that one, if it fits.
    if legacy and all(_fits(each, codes[:1]) for each in filed.expectations):
        codes = codes[:1]
    elif codes and codes[0] != "TLE" and not filed.name.startswith("accepted/"):
        codes += _all_verdicts(suite, work, _cases(suite, "*"))
    account = _account(result, failed)
    if not all(_fits(each, codes) for each in filed.expectations):
        found = _named(codes)
        detail = f" ({failed[0].message})" if failed else ""
        return AuditLine(filed.name, f"does not belong there, being judged: {found}{detail}", True)
    if not _scores_as_filed(filed, result):
        return AuditLine(filed.name, f"does not get the score that is filed: {account}", True)
    return AuditLine(filed.name, account)


def _findings_on_cases(suite: Suite, filed: Filed, work: Submission) -> Iterator[AuditLine]:
    for glob, expectation in filed.on_cases:
        if not (cases := _cases(suite, glob)):
            yield AuditLine(filed.name, f"has a rule for {glob}, which matches no case", True)
        elif not _fits(expectation, codes := _all_verdicts(suite, work, cases)):
            yield AuditLine(
                filed.name, f"breaks its rule for {glob}, being judged: {_named(codes)}", True
            )
        if expectation.score is not None:
            yield AuditLine(filed.name, f"its score on {glob} is not tested", skipped=True)
    if any(each.message for each in (*filed.expectations, *dict(filed.on_cases).values())):
        yield AuditLine(filed.name, "its message from the validator is not tested", skipped=True)


def _cases(suite: Suite, glob: str) -> list[StoredCase]:
    checks = suite.stored.functions[0].checks
    return [case for check in checks for case in check.public if matches(glob, case.label)]


def _named(codes: list[str]) -> str:
    return ", ".join(_WORDS[code] for code in dict.fromkeys(codes or ["AC"]))


def _fits(expectation: Expectation, codes: list[str]) -> bool:
    """`codes` are those of the cases that failed."""
    is_met = "AC" in expectation.required or {*codes} & {*expectation.required}
    return bool(is_met) and {*codes} <= {*expectation.permitted}


def _scores_as_filed(filed: Filed, result: Result) -> bool:
    score = result.score or 0
    if filed.name.startswith("partially_accepted/") and not 0 < score < result.max_score:
        return False
    stated = (each.score for each in filed.expectations if each.score is not None)
    ranges = (each if isinstance(each, tuple) else (each, each) for each in stated)
    return all(low - 0.001 <= score <= high + 0.001 for low, high in ranges)


def _all_verdicts(suite: Suite, work: Submission, cases: list[StoredCase]) -> list[str]:
    """Go on past wrong answers and crashes, as far as the first case that passes a limit."""
    (function,) = suite.stored.functions
    with (
        runner_of(suite.assignment, work, function) as runner,
        closing(runner.runtime.start()) as session,
    ):
        failures = runner.failures(session, cases, function.checks[0].seconds or 0, "grade")
        return [_CODES[failure.verdict.status] for failure in failures]


def _account(result: Result, failed: list[CheckResult]) -> str:
    if not failed:
        slowest = max(check.cpu_seconds or 0 for check in result.checks)
        share = slowest / (result.checks[0].cpu_limit or 1)
        return f"accepted, and used {max(share, 0.01):.0%} of the time limit"
    return f"{result.score:g} of {result.max_score:g} points: {failed[0].message}"
