import random

import pytest

from grader import InputError, Wrong, expect_odds

ASKS = """
from grader import *
from . import judges, solution
functions = [Function(solution.find, [Check("a", "A", examples=[Oracle(judges.ask, {})])])]
"""


def test_a_failure_shows_the_calls_and_by_how_much_the_budget_is_passed(graded, failed):
    source = (
        "def guess(most, is_at_most): return next(n for n in range(1, most + 1) if is_at_most(n))"
    )
    small, large = graded("guessing", source).checks
    assert (small.status, small.over_budget) == ("wrong", True)
    assert small.counterexample.asked == "is_at_most(1) → True"
    assert large.message == "called is_at_most over 190 times, and the budget is 30"
    assert "more" in large.counterexample.asked


def test_neither_the_secret_nor_the_count_is_in_the_students_process(written):
    run = written(
        judges="def ask(secret): return 0",
        solution="def find(ask) -> int: return ask()",
        checks=ASKS.format("'x8642x', budget=1"),
    )
    searches = """
        import gc
        def find(ask):
            held = (r for o in gc.get_objects() for r in gc.get_referents(o) if type(r) is str)
            return sum("x2468x" in text[::-1] for text in held)
    """
    assert run(searches).score == 100
    assert run(searches.replace("x2468x", "dnif")).score == 0  # The search does find what is there.
    swallows = """
        def find(ask):
            for _ in range(500):
                try: ask()
                except BaseException: pass
            return 0
    """
    assert run(swallows).checks[0].over_budget
    assert "cannot answer (TypeError" in run("def find(ask): return ask(1, 2)").checks[0].message


def test_a_model_over_its_budget_is_refused(written):
    with pytest.raises(InputError, match="more than its budget of 0"):
        written(
            judges="def ask(secret): return 0",
            solution="def find(ask): return ask()",
            checks=ASKS.format("budget=0"),
        )


def test_credit_rises_with_quality(graded):
    in_order = graded("salesman", "def tour(points): return range(len(points))")
    nearest = graded("salesman", "slow/nearest_first.py")
    assert (in_order.score, in_order.checks[1].credit) == (50, 0)
    assert 50 < nearest.score == 50 + 50 * nearest.checks[1].credit < 100
    assert graded("salesman", "solution.py").checks[1].credit == 1


@pytest.mark.slow
def test_one_invalid_answer_earns_no_credit(graded):
    source = "import solution\ndef tour(points): return solution.tour(points)[:79]"
    result = graded("salesman", source)
    assert (result.score, result.checks[1].credit) == (50, None)


def test_fair_outcomes_pass_and_the_naive_shuffle_does_not():
    orders = [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)]
    dice = random.Random(0)
    for _ in range(200):
        expect_odds(dice.choices(orders, k=600), orders)
    expect_odds(dice.choices("ab", [3, 1], k=5_000), {"a": 3, "b": 1})
    with pytest.raises(Wrong, match="came up"):
        expect_odds(dice.choices(orders, [4, 5, 5, 5, 4, 4], k=20_000), orders)
    with pytest.raises(Wrong, match="'c' came up 1 times"):
        expect_odds("abc", "ab")


@pytest.mark.slow
def test_a_check_of_one_edge_case_needs_no_points_of_its_own(written, command):
    checks = "from grader import *\nfrom .solution import size\nfunctions = [Function(size, [{}])]"
    edge, rest = (
        "Check('empty', 'Empty', examples=[[]])",
        "Check('more', 'More', sweep=[[1] * n for n in range(9)])",
    )
    files = {
        "solution": "def size(items): return len(items)",
        "checks": checks.format(f"{edge}, {rest}"),
    }
    assert command("audit", written(**files).folder).returncode == 0
    halved = written(**files, assignment_dot_yaml="points: {size.empty: 50, size.more: 50}")
    assert "`return 0` earns 50%" in command("audit", halved.folder).stdout


def test_an_oracle_and_a_measure_may_refuse(written):
    run = written(
        judges="""
            from grader import Wrong
            def ask(secret, index):
                if index < 0: raise Wrong("asked about a negative index")
                return index
            def valid(case, answer): pass
            def size(case, answer):
                if answer > 9: raise Wrong("that is too good to be true")
                return answer
        """,
        solution="def find(ask) -> int: return ask(5)",
        checks="""
            from grader import *
            from . import judges, solution
            asks = dict(examples=[Oracle(judges.ask)])
            checks = [Quality("a", "A", **asks, value=judges.size, bounds=lambda case: (0, 5))]
            functions = [Function(solution.find, checks, judge=judges.valid, keeps_arguments=True)]
        """,
        assignment_dot_yaml="suggest_edits: false",
    )
    assert run("def find(ask): return ask(4)").score == 80
    for index, words in (-1, "asked about a negative index"), (10, "too good to be true"):
        result = run(f"def find(ask): return ask({index})")
        assert (result.score, result.flags) == (0, ())
        assert words in result.checks[0].message
