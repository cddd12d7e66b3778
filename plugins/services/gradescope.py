"""Gradescope's results.json."""

import json

from grader import CheckResult, Result
from grader.provisional.support import in_language_of
from grader.translation import tr

from ..ci.feedback import describe_check, name_of, note_lines
from ..reports.wording import NO_SCORE, adjustment_lines, score_line


def render(result: Result) -> str:
    with in_language_of(result):
        tests = [_test(check, has_score=result.score is not None) for check in result.checks]
        if result.score is None:
            return without_score("\n".join([tr(NO_SCORE), *note_lines(result)]), tests)
        output = "\n".join([score_line(result), *adjustment_lines(result), *note_lines(result)])
        return _document(output, tests, score=round(result.score, 4))


def without_score(output: str, tests: list[dict[str, object]]) -> str:
    """The file must have a scored test. While one is hidden, the student is shown no total."""
    for_staff = {
        "name": tr("NOT GRADED: this total is not the student's grade"),
        "output": tr(
            "The autograder's output has the cause. Mend it, and run the autograder again."
        ),
        "status": "failed",
        "score": 0,
        "max_score": 0,
        "visibility": "hidden",
    }
    return _document(output, [for_staff, *tests])


def _test(check: CheckResult, *, has_score: bool) -> dict[str, object]:
    test: dict[str, object] = {"name": name_of(check), "output": describe_check(check)}
    # A check that was not run for our fault looks like one that was not run for the student's.
    if has_score or check.status not in ("grader_error", "skipped"):
        status = "passed" if check.status == "passed" else "failed"
        test |= {"status": status, "score": check.score, "max_score": check.max_score}
    return test


def _document(output: str, tests: list[dict[str, object]], **score: float) -> str:
    # Unless told otherwise, Gradescope reads the top-level output as HTML.
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    visibility = {"visibility": "visible", "stdout_visibility": "hidden"}
    document = {**score, "output": output, **formats, **visibility, "tests": tests}
    return json.dumps(document, indent=2) + "\n"
