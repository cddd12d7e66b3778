"""No line is shown, and no credit given, for an edit that only fits the stored cases."""

import pytest

TALLY = """
class Tally:
    def __init__(self):
        self.sum = 0
    def add(self, x):
        self.sum += x
    def total(self):
        return self.sum
"""
DOUBLE = "def double(n: int) -> int:\n    return 2 * n\n"
SQUARES = (
    "def double(n):\n    result = n * n\n    extra = 1\n    result += extra\n    return result\n"
)


def test_a_repair_passes_the_call_that_is_shown(written, failed):
    checks = """
    from grader import *
    from .solution import Tally
    functions = [Class(Tally, [Check("a", "A", examples=[[("add", 2), ("add", 2), ("total",)]])])]
    """
    work = TALLY.replace("+= x", "= x").replace("return self.sum", "return self.sum * 3")
    check = failed(written(solution=TALLY, checks=checks)(work))
    assert (check.counterexample.call.count("add"), check.patch) == (1, "")


def test_one_or_two_examples_prove_no_repair(written, failed):
    checks = """
    from grader import *
    from .solution import double
    functions = [Function(double, [Check("a", "A", examples=[0, 2])])]
    """
    result = written(solution=DOUBLE, checks=checks, assignment_dot_yaml="near_miss: 80")(SQUARES)
    assert (result.score, failed(result).pointers) == (0, ())


def test_a_repair_survives_inputs_that_no_check_holds(written, failed):
    """The sweep leaves no tiny cases, and each seed draws only the simplest value."""
    checks = """
    from hypothesis import strategies as st
    from grader import *
    from .solution import low
    draws = st.integers(0, 50)
    functions = [Function(low, [Check("a", "A", sweep=[0, 1, 2, 3], draws=draws, count=1)])]
    """
    model = "def low(n: int) -> int:\n    return min(n, 5)\n"
    work = (
        "def low(n):\n    start = 1\n    for _ in range(n):\n        start += 1\n    return start"
    )
    assert failed(written(solution=model, checks=checks)(work)).patch == ""


def test_without_those_inputs_that_edit_would_do(written, failed):
    checks = """
    from grader import *
    from .solution import low
    functions = [Function(low, [Check("a", "A", sweep=[0, 1, 2, 3])])]
    """
    model = "def low(n: int) -> int:\n    return min(n, 5)\n"
    work = (
        "def low(n):\n    start = 1\n    for _ in range(n):\n        start += 1\n    return start"
    )
    assert "start = 0" in failed(written(solution=model, checks=checks)(work)).patch


@pytest.mark.slow
def test_an_edit_that_only_makes_the_failing_cases_slow_is_no_repair(written, failed):
    """With `!=`, it is right on 7, and on 8 and 9 it counts on for ever."""
    checks = """
    from grader import *
    from .solution import double
    functions = [Function(double, [Check("a", "A", examples=[7, 8, 9])])]
    """
    work = """
    def double(n):
        total = 0
        while total == 2 * n:
            total += 7
        return total
    """
    assert "!=" not in failed(written(solution=DOUBLE, checks=checks)(work)).patch
