"""The sample spends a set amount of CPU time, so these do not depend on the machine's speed."""

import pytest

from grader import Submission, grade, load_suite
from grader._grading import outcomes

FILES = {
    "solution.py": "def same(n: int) -> int:\n    return n",
    "checks.py": """
        from grader import Check, Function
        from .solution import same
        functions = [Function(same, [Check("one", "One", generate=lambda r: [1], seconds=0.5)])]
    """,
}
SPENDS = """
import time
def same(n, spent=[]):
    end = time.thread_time() + {} * (not spent)
    spent.append(n)
    while time.thread_time() < end: pass
    return n
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("share", "load", "status", "flag"),
    [
        (0.3, 1, "passed", ""),
        (0.87, 1, "passed", "passed on try 1 of 3"),
        (1.1, 1, "timeout", "failed on try 3 of 3"),
        (1.6, 1, "timeout", "failed on try 3 of 3"),
        (1.6, 1.9, "passed", "passed on try 2 of 3, which got 1.9 times the limit"),
        (2.5, 1.9, "timeout", ""),
    ],
)
def test_what_load_could_decide_is_tried_again_and_flagged(
    tmp_path, write_files, monkeypatch, share, load, status, flag
):
    monkeypatch.setattr(outcomes, "lasting_load", lambda: load)
    suite = load_suite(write_files(tmp_path / "same", FILES))

    def spending(seconds):
        return grade(suite, Submission("sample", {"same.py": SPENDS.format(seconds).encode()}))

    result = spending(share * spending(0).checks[0].cpu_limit)
    assert result.checks[0].status == status
    assert [flag in each for each in result.flags] == [True] * bool(flag)
