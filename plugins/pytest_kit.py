"""The pytest plugin that shows a kit's checks as tests.

A kit's test file asks for it by name. It has no entry point, so no other project ever loads it.
"""

from collections.abc import Callable
from pathlib import Path

import pytest

from grader import CheckResult, InputError, Result, grade, load_suite, read_submission, student_view
from grader.translation import tr, tr_n

from .ci.feedback import describe_check, note_lines
from .reports.wording import NO_SCORE, points, with_hidden_points


class _Kit:
    """Grades a function when one of its checks is first wanted, and always on all of them."""

    def __init__(self, folder: Path) -> None:
        self._suite = load_suite(folder / ".grader")
        self.speaking = self._suite.assignment.speaking
        with self.speaking():
            self._submission = read_submission(folder)
        self._results: dict[str, Result] = {}
        self._shown: dict[str, CheckResult] = {}

    def verdict(self, function: str, name: str) -> CheckResult:
        if function not in self._results:
            result = grade(self._suite, self._submission, only=[function])
            self._results[function] = student_view(result)
        checks = {check.id: check for check in self._results[function].checks}
        if (key := f"{function}.{name}") not in checks:
            raise InputError(
                tr("this kit has no check {check}; get its test file again", check=key)
            )
        self._shown[key] = checks[key]
        return checks[key]

    def summary(self) -> list[str]:
        results, shown = self._results.values(), self._shown.values()
        notes = list(dict.fromkeys(line for result in results for line in note_lines(result)))
        # pytest does not say why a test was skipped, unless it is asked.
        notes += [describe_check(check) for check in shown if check.status == "unjudged"]
        if any(result.score is None for result in results):
            return [*notes, tr(NO_SCORE)]
        earned, most = points(sum(c.score for c in shown)), points(sum(c.max_score for c in shown))
        line = tr("Score: {score} / {most}", score=earned, most=most)
        if left := len(self._suite.points) - len(shown):
            line = tr_n(
                "{score}, leaving out {count:,} check",
                "{score}, leaving out {count:,} checks",
                left,
                score=line,
            )
        return [*notes, with_hidden_points(line, next(iter(results))) if results else line]


_KITS = pytest.StashKey[dict[Path, _Kit]]()


@pytest.fixture
def run_check(request: pytest.FixtureRequest) -> Callable[[str, str], None]:
    """Pass, fail or skip as the grader does, on one check of one function."""
    kits, folder = request.config.stash.setdefault(_KITS, {}), request.path.parent

    def run(function: str, name: str) -> None:
        __tracebackhide__ = True
        try:
            kits[folder] = kits.get(folder) or _Kit(folder)
            with kits[folder].speaking():
                check = kits[folder].verdict(function, name)
                report = describe_check(check)
        except (InputError, OSError) as error:
            pytest.exit(f"grader: {error}", pytest.ExitCode.USAGE_ERROR)
        if check.status == "skipped":
            pytest.skip(check.message)
        if check.status == "unjudged":
            pytest.skip(report)
        if check.status != "passed":
            pytest.fail(report, pytrace=False)

    return run


def pytest_terminal_summary(
    terminalreporter: "pytest.TerminalReporter", config: pytest.Config
) -> None:
    for kit in config.stash.get(_KITS, {}).values():
        terminalreporter.section("grader")
        with kit.speaking():
            for line in kit.summary():
                terminalreporter.line(line)
