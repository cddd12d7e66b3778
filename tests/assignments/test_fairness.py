"""A slip in the right method earns more than slow code, which earns more than a wrong method."""

from fractions import Fraction
from importlib.resources import files

import pytest

from grader import Submission, grade, load_suite, read_submission

pytestmark = pytest.mark.slow

NAMES = ["ancestors", "knapsack", "knights_tour", "queens", "sudoku", "traversals"]


def assert_fair(suite):
    slip = Fraction(suite.assignment.settings.near_miss) / 100
    assert slip > Fraction(2, 3)
    for function in suite.stored.functions:
        timed = [check for check in function.checks if check.kind == "efficiency"]
        total = sum(suite.points[check.id] for check in function.checks)
        assert all(check.advice for check in timed)
        # Whichever of them it misses, it does not get to run the last.
        assert not timed or suite.points[timed[-1].id] >= total / 3


@pytest.mark.parametrize("name", NAMES)
def test_slow_code_gets_advice_and_at_most_two_thirds(name):
    assert_fair(load_suite(name))


@pytest.mark.parametrize("kind", ["function", "class"])
def test_so_it_is_in_a_new_assignment(kind, command, tmp_path):
    command("new", "task", "--kind", kind, cwd=tmp_path)
    assert_fair(load_suite(tmp_path / "task"))


def test_the_samples_are_ranked_by_their_method():
    suite, samples = load_suite("knapsack"), files("grader_samples") / "knapsack"
    names = "refuses_an_exact_fit", "tries_every_subset", "greedy_by_ratio"
    scores = [grade(suite, read_submission(samples / f"{name}.py")).score for name in names]
    assert scores == [80, 76, 44]


def test_a_course_can_give_no_credit_for_a_slip(tmp_path):
    (tmp_path / "course.yaml").write_text("extends: ancestors\nnear_miss: 0")
    source = b"def is_ancestor(pre, post, u, v):\n    return pre[u] < pre[v] and post[u] > post[v]"
    scores = [
        grade(
            load_suite(name), Submission("a", {"ancestors.py": source}), only=["is_ancestor"]
        ).score
        for name in ("ancestors", tmp_path / "course.yaml")
    ]
    assert scores == [7.2, 0]
