"""The pytest plugin that shows a kit's checks as tests.

A kit's test file asks for it by name. It has no entry point, so no other project ever loads it.
"""

from collections.abc import Callable
from pathlib import Path

import pytest

from grader import CheckResult, InputError, Result, grade, load_suite, read_submission, student_view

from .ci.feedback import describe_check, note_lines
from .reports.wording import NO_SCORE, hidden_part, plural, points


class _Kit:
    """Grades a function when one of its checks is first wanted, and always on all of them."""

    def __init__(self, folder: Path) -> None:
        self._suite = load_suite(folder / ".grader")
        self._submission = read_submission(folder)
        self._results: dict[str, Result] = {}
        self._shown: dict[str, CheckResult] = {}

    def verdict(self, function: str, name: str) -> CheckResult:
        if function not in self._results:
            result = grade(self._suite, self._submission, only=[function])
            self._results[function] = student_view(result)
        checks = {check.id: check for check in self._results[function].checks}
        if (key := f"{function}.{name}") not in checks:
            raise InputError(f"this kit has no check {key}; get its test file again")
        self._shown[key] = checks[key]
        return checks[key]

    def summary(self) -> list[str]:
        results, shown = self._results.values(), self._shown.values()
        notes = list(dict.fromkeys(line for result in results for line in note_lines(result)))
        if any(result.score is None for result in results):
            return [*notes, NO_SCORE]
        earned, most = sum(c.score for c in shown), sum(c.max_score for c in shown)
        left = len(self._suite.points) - len(shown)
        hidden = "".join(set(map(hidden_part, results)))
        partly = f", leaving out {plural(left, 'check')}" if left else ""
        return [*notes, f"Score: {points(earned)} / {points(most)}{partly}{hidden}"]


_KITS = pytest.StashKey[dict[Path, _Kit]]()


@pytest.fixture
def run_check(request: pytest.FixtureRequest) -> Callable[[str, str], None]:
    """Pass, fail or skip as the grader does, on one check of one function."""
    kits, folder = request.config.stash.setdefault(_KITS, {}), request.path.parent

    def run(function: str, name: str) -> None:
        __tracebackhide__ = True
        try:
            kits[folder] = kits.get(folder) or _Kit(folder)
            check = kits[folder].verdict(function, name)
        except (InputError, OSError) as error:
            pytest.exit(f"grader: {error}", pytest.ExitCode.USAGE_ERROR)
        if check.status == "skipped":
            pytest.skip(check.message)
        if check.status != "passed":
            pytest.fail(describe_check(check), pytrace=False)

    return run


def pytest_terminal_summary(
    terminalreporter: pytest.TerminalReporter, config: pytest.Config
) -> None:
    for kit in config.stash.get(_KITS, {}).values():
        terminalreporter.section("grader")
        for line in kit.summary():
            terminalreporter.line(line)
