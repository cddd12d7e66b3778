"""Whatever follows a failure runs in a new worker."""

from grader import Submission, grade, load_suite

CHECKS = """
from grader import Check, Function
from .solution import same
functions = [Function(same, [Check("a", "A", examples=[1]), Check("b", "B", examples=[2])])]
"""


def test_code_that_keeps_something_starts_afresh_after_a_failure(tmp_path, write_files):
    files = {"solution.py": "def same(n): return n", "checks.py": CHECKS}
    suite = load_suite(write_files(tmp_path / "same", files))
    source = b"seen = []\ndef same(n): seen.append(n); return -len(seen)"
    result = grade(suite, Submission("sample", {"same.py": source}))
    assert [check.counterexample.got for check in result.checks] == ["-1", "-1"]
