"""An assignment's own code goes wrong, and costs no student anything."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from grader import Submission, grade, load_suite

MISHAPS = """
import re, sys, time

def mishap(number):
    while number == 1:
        try: pass
        except Exception: pass
    if number == 2: time.sleep(60)
    if number == 3: re.match("(a+)+$", "a" * 32 + "!")
    if number == 4: sys.exit()
    if number == 5: raise KeyError
"""
FILES = {
    "solution.py": "def pair(n: int) -> tuple[int, float]:\n    return 0, float(n)",
    "judges.py": MISHAPS
    + """
from grader import Wrong

def judge(case, answer):
    mishap(answer[0])
    if answer != case.answer:
        raise Wrong(f"{answer} is {int(answer[1]) + answer[0] / 2} away")
""",
    "figures.py": MISHAPS + "\ndef pair(case, answer):\n    mishap(answer and -answer[0])",
    "checks.py": """
        from grader import Check, Function
        from . import judges, solution
        checks = [Check("all", "All", sweep=range(9))]
        functions = [Function(solution.pair, checks, judge=judges.judge)]
    """,
    "assignment.yaml": "limits: {time_scale: 0.03, seconds: 100, load_seconds: 100}",
}


@pytest.fixture(scope="module")
def answering(tmp_path_factory, write_files):
    suite = load_suite(write_files(tmp_path_factory.mktemp("authors") / "pairs", FILES))

    def graded(answer):
        source = f"def pair(n): return {answer}"
        return grade(suite, Submission("sample", {"pairs.py": source.encode()}))

    return graded


@pytest.mark.parametrize("mishap", [1, 2, 3, 4])
def test_a_judge_that_does_not_come_back_is_named(answering, mishap):
    result = answering(f"{mishap}, n")
    assert (result.score, result.checks[0].status) == (None, "grader_error")
    assert "the judge judge" in result.flags[0]
    assert "judges.py, line" in result.flags[0]
    assert answering("0, n").score == 100


def test_a_judge_is_stopped_outside_the_main_thread_too(answering):
    with ThreadPoolExecutor(1) as pool:
        assert "did not end" in pool.submit(answering, "1, n").result().flags[0]


@pytest.mark.parametrize("mishap", [1, 4, 5])
def test_a_figure_that_fails_costs_only_the_picture(answering, mishap):
    result = answering(f"-{mishap}, n")
    assert (result.score, result.checks[0].status) == (0, "wrong")
    assert result.checks[0].counterexample.call == "pair(0)"
    assert "could not be drawn" in result.flags[0]


@pytest.mark.slow
@pytest.mark.parametrize("mishap", [1, 5])
def test_a_judge_that_fails_on_a_probe_leaves_the_verdict(answering, mishap):
    result = answering(f"({mishap} if n == 7 else 9), n")
    assert (result.score, result.checks[0].status) == (0, "wrong")
    assert "could not get a hint" in result.flags[0]


@pytest.mark.parametrize(
    "answer", ["10**100000, n", "10**400, n", "0, float('inf')", "0, float('nan')"]
)
def test_a_number_that_a_judge_cannot_handle_is_wrong(answering, answer):
    result = answering(answer)
    assert (result.score, result.checks[0].status, result.flags) == (0, "wrong", ())
