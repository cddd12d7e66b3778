"""A package's time limit: as it states it, or from the time that its solutions take here."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from grader import GraderFault, InputError, Submission
from grader.provisional.authoring import runner_of
from grader.provisional.kinds import Assignment, StoredTask, Ungradable

from ...programs.choosing import program_in
from .files import Package
from .programs import Filed, filed_submissions

_MOST_SECONDS = 30
# Judges run it on PyPy. Here it is far slower, and must not loosen the limit for the others.
_SLOWER_HERE = "python"
_NUMBER = r"(\d+(?:\.\d+)?)"
_STATED = {
    ".timelimit": rf"\A\s*{_NUMBER}\s*\Z",
    "domjudge-problem.ini": rf"(?m)^timelimit\s*=\s*['\"]?{_NUMBER}",
}


def timing_of(
    package: Package, assignment: Assignment, function: StoredTask
) -> tuple[float, dict[str, float], list[str]]:
    """Return the seconds, the factor for any language that needs more, and warnings."""
    bounds = package.problem.bounds
    if stated := bounds.time_limit or next(_stated(package.folder), 0):
        return stated, {}, []
    legacy = package.problem.is_legacy
    factor = bounds.time_multiplier if legacy else bounds.time_multipliers.ac_to_time_limit
    limits: dict[str, float] = {}
    warnings = []
    for filed in filed_submissions(package):
        if filed.submission and _bounds_the_limit(filed, legacy=legacy):
            try:
                seconds = _slowest_run(assignment, function, filed.submission)
            except (Ungradable, GraderFault) as error:
                warnings.append(f"{filed.name} does not count towards the time limit: {error}")
                continue
            steps = max(1, math.ceil(seconds * factor / bounds.time_resolution))
            language = program_in(filed.submission, assignment.name)[0].language
            limits[language] = max(limits.get(language, 0), steps * bounds.time_resolution)
    if not limits:
        cause = f" ({warnings[0]})" if warnings else ""
        raise InputError(
            f"{package.folder} states no time limit, and no accepted submission runs here{cause}; "
            "set limits.time_limit in problem.yaml"
        )
    slower = limits.pop(_SLOWER_HERE, 0)
    seconds = max(limits.values(), default=slower)
    return seconds, {_SLOWER_HERE: slower / seconds} if slower > seconds else {}, warnings


def _stated(folder: Path) -> Iterator[float]:
    for name, pattern in _STATED.items():
        if (file := folder / name).is_file():
            if found := re.search(pattern, file.read_text("utf-8-sig", errors="replace")):
                yield float(found[1])
            elif name == ".timelimit":
                raise InputError(f"{file} must hold only a number of seconds, such as 2")


def _bounds_the_limit(filed: Filed, *, legacy: bool) -> bool:
    if legacy:
        return filed.name.startswith("accepted/")
    uses = {each.use_for_time_limit.lower() for each in filed.expectations}
    may_not_time_out = any("TLE" not in each.permitted for each in filed.expectations)
    return "lower" in uses or (may_not_time_out and "false" not in uses)


def _slowest_run(assignment: Assignment, function: StoredTask, work: Submission) -> float:
    """Give it in seconds of the machine for which limits are written."""
    cases = [*dict.fromkeys(case for check in function.checks for case in check.public)]
    with (
        runner_of(assignment, work, function) as runner,
        closing(runner.runtime.start()) as session,
    ):
        for failure in runner.failures(session, cases, _MOST_SECONDS, "grade"):
            if work.student.startswith("accepted/") or failure.verdict.status == "timeout":
                raise Ungradable(failure.verdict.status, f"it fails on {failure.case.label}")
        return session.cpu_seconds / runner.runtime.pace
