"""Testing the tests, by grading solutions whose verdicts are known."""

from collections.abc import Iterator

from grader import CheckResult, Result, Suite
from grader.provisional.authoring import (
    AuditLine,
    Authoring,
    Entry,
    Grade,
    handed_in,
    within_margin,
)
from grader.provisional.support import listing

from ..stored import StoredTests


def findings(
    authoring: Authoring, suite: Suite, grade: Grade, *, margins: bool
) -> Iterator[AuditLine]:
    tasks = [each for each in suite.stored.functions if isinstance(each, StoredTests)]
    names = [task.name for task in tasks]

    def graded(entry: Entry) -> Result:
        return grade(suite, authoring.submission(entry), names)

    yield AuditLine("tests", "")
    for entry in authoring.model(tasks[0], names), *authoring.entries("alternatives", names):
        yield _right(entry, graded(entry), margins)
    yield _starter(grade(suite, handed_in(suite, authoring.starters(suite)), names))
    for entry in authoring.entries("slow", names):
        yield _slow(entry, graded(entry), _is_caught_elsewhere(authoring, suite, grade, entry))
    for entry in authoring.entries("mistakes", names):
        yield _mistake(entry, graded(entry), _is_caught_elsewhere(authoring, suite, grade, entry))


def _is_caught_elsewhere(authoring: Authoring, suite: Suite, grade: Grade, entry: Entry) -> bool:
    declared = [each.name for each in suite.stored.functions if not isinstance(each, StoredTests)]
    return bool(declared and _failed(grade(suite, authoring.submission(entry), declared)))


def _failed(result: Result) -> list[CheckResult]:
    return [check for check in result.checks if check.status != "passed"]


def _right(entry: Entry, result: Result, margins: bool) -> AuditLine:
    for check in _failed(result):
        return AuditLine(entry.name, f"is right, but fails {check.id}: {check.message}", True)
    return within_margin(entry.name, result.checks if margins else (), "full marks")


def _starter(result: Result) -> AuditLine:
    if earning := [check.id for check in result.checks if check.score]:
        text = f"earns {result.score:g} points, from {listing(earning)}; give those none"
        return AuditLine("starter", text, True)
    return AuditLine("starter", "no marks")


def _slow(entry: Entry, result: Result, is_caught_elsewhere: bool) -> AuditLine:
    for check in (c for c in _failed(result) if c.status not in ("timeout", "memory")):
        return AuditLine(entry.name, f"is right, but fails {check.id}: {check.message}", True)
    if failed := _failed(result):
        return AuditLine(entry.name, f"too slow for {failed[0].id}")
    if is_caught_elsewhere:
        return AuditLine(entry.name, "is too slow only for the declared checks")
    return AuditLine(entry.name, "is slow, but gets full marks; declare an Efficiency check", True)


def _mistake(entry: Entry, result: Result, is_caught_elsewhere: bool) -> AuditLine:
    if not (failed := _failed(result)):
        if is_caught_elsewhere:
            return AuditLine(entry.name, "is caught only by the declared checks")
        return AuditLine(entry.name, "is not caught; add a test that it fails", True)
    caught = f"caught by {listing([check.id.partition('.')[2] for check in failed])}"
    if all(check.hidden for check in failed):
        return AuditLine(entry.name, f"is {caught}, but by no visible test; add one", True)
    diagnoses = [check.diagnosis for check in failed if check.diagnosis and not check.hidden]
    if any(each.hint == entry.hint for each in diagnoses):
        return AuditLine(entry.name, caught)
    if diagnoses:
        return AuditLine(entry.name, f"{caught} (as {diagnoses[0].id})")
    return AuditLine(
        entry.name,
        f"{caught}, but another mistake answers alike; add a test on which they differ",
        True,
    )
