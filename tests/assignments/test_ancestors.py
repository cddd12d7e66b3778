from pathlib import Path
from random import Random

import pytest
from grader_assignments.ancestors import checks, divisibility, judges, solution, trees
from hypothesis import given

from grader import Case, Efficiency, Wrong

FOLDER = Path(solution.__file__).parent


def inputs_of(some_checks, kind):
    for check in some_checks:
        if isinstance(check, Efficiency) == (kind == "efficiency"):
            made = check.generate(Random(1)) if check.generate else ()
            yield from (*check.examples, *check.sweep)
            yield from made.values() if isinstance(made, dict) else made


def height(children, root):
    level, levels = [root], 0
    while level:
        level, levels = [child for node in level for child in children[node]], levels + 1
    return levels


def paths_from_root(children, root):
    """Each node's route, as places in the lists of children."""
    paths, order = {root: ()}, [root]
    for node in order:
        order += children[node]
        paths |= {child: (*paths[node], place) for place, child in enumerate(children[node])}
    return paths


def complaint(judge, model, args, answer):
    case = Case(args, model(*args))
    judge(case, case.answer)
    with pytest.raises(Wrong) as wrong:
        judge(case, answer)
    return str(wrong.value)


def test_the_model_follows_the_handouts_definitions():
    for tree in trees.every_shape(6):
        paths = paths_from_root(*tree)
        pre, post = solution.pre_marks(*tree), solution.post_marks(*tree)
        for u, v in trees.every_pair(tree):
            forks = [a < b for a, b in zip(paths[u], paths[v], strict=False) if a != b]
            assert solution.is_left_of(pre, post, u, v) == any(forks[:1])
            assert solution.is_ancestor(pre, post, u, v) == (paths[v][: len(paths[u])] == paths[u])


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        ([1], "you give 1 mark for 3 nodes"),
        ([2, 0, 1], "node 1 has the mark 0, but marks run from 1 to 3"),
        ([4, 1, 2], "node 0 has the mark 4, but marks run from 1 to 3"),
        ([2, 1, 2], "nodes 0 and 2 share the mark 2"),
        ([2, 1, 3], "the mark 2 belongs to node 2, not to node 0"),
    ],
)
def test_wrong_marks_are_explained(marks, message):
    tree = ([[], [2, 0], []], 1)
    assert complaint(judges.one_mark_each, solution.pre_marks, tree, marks) == message


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([True], "you give 1 answer for 3 queries"),
        ([False, False, True], "you answer False to queries[0], but 0 is an ancestor of 1"),
        ([True, True, True], "you answer True to queries[1], but 1 is not an ancestor of 0"),
        ([True, False, False], "you answer False to queries[2], but 1 is an ancestor of itself"),
    ],
)
def test_wrong_answers_to_queries_are_explained(answers, message):
    args = ([[1], []], 0, [(0, 1), (1, 0), (1, 1)])
    assert (
        complaint(judges.each_query_answered, solution.ancestor_queries, args, answers) == message
    )


@pytest.mark.parametrize(
    ("args", "answers", "message"),
    [
        (([4, 6], [12]), [], "you give 0 answers for 1 number"),
        (([4, 6], [12]), [False], "you answer False for numbers[0], but every divisor divides 12"),
        (([4, 6], [0, -8]), [True] * 2, "you answer True for numbers[1], but 6 does not divide -8"),
        (([3], [10**999]), [True], "you answer True for numbers[0], but 3 does not divide it"),
        (
            ([], [5]),
            [False],
            "you answer False for numbers[0], but with no divisors, every number passes",
        ),
    ],
)
def test_wrong_answers_about_numbers_are_explained(args, answers, message):
    judge, model = judges.each_number_answered, solution.divisible_by_all
    assert complaint(judge, model, args, answers) == message


@pytest.mark.parametrize("some_checks", [checks.mark_checks, checks.query_checks])
def test_trees_reach_the_edges_of_their_domain(some_checks):
    all_trees = [args[:2] for args in inputs_of(some_checks, "correctness")]
    assert all(sorted(paths_from_root(*tree)) == list(range(len(tree[0]))) for tree in all_trees)
    sizes = [len(children) for children, _ in all_trees]
    assert (min(sizes), max(sizes)) == (1, 60)
    assert max(height(*tree) for tree in all_trees) == 60
    assert max(len(row) for children, _ in all_trees for row in children) == 59
    assert {0, 59} <= {root for _, root in all_trees}


def test_the_sweep_has_every_shape():
    shapes = [frozenset(paths_from_root(*tree).values()) for tree in trees.every_shape(6)]
    assert len(shapes) == len(set(shapes)) == 1 + 1 + 2 + 5 + 14 + 42


@pytest.mark.parametrize("function", [solution.is_ancestor, solution.is_left_of])
@pytest.mark.parametrize("check", checks.question_checks, ids=lambda check: check.name)
def test_each_check_asks_many_questions_of_either_answer(check, function):
    answers = [function(*args) for args in inputs_of([check], "correctness")]
    assert min(answers.count(True), answers.count(False)) > 50


def test_divisions_reach_the_edges_of_their_domain():
    all_divisors, all_numbers = zip(*inputs_of(checks.division_checks, "correctness"), strict=True)
    divisors, numbers = ({n for row in rows for n in row} for rows in (all_divisors, all_numbers))
    assert {len(row) for row in all_divisors} == set(range(9))
    assert (min(divisors), max(divisors)) == (1, 10**9)
    assert len(str(max(numbers))) == len(str(-min(numbers))) == 1000
    assert 0 in numbers and [] in all_numbers


@given(divisibility.near_multiples)
def test_drawn_divisions_stay_inside_their_domain(division):
    divisors, _ = division
    assert len(divisors) <= 8 and all(1 <= divisor <= 10**9 for divisor in divisors)


@pytest.mark.slow
def test_large_trees_reach_the_stated_limits():
    large = list(inputs_of(checks.query_checks, "efficiency"))
    assert max(len(children) for children, _, _ in large) == 100_000
    assert max(len(queries) for _, _, queries in large) == 100_000
    assert max(height(children, root) for children, root, _ in large) == 50_000
    for batch in large:
        assert 0.1 < sum(solution.ancestor_queries(*batch)) / len(batch[2]) < 0.9


def test_large_divisions_reach_the_stated_limits():
    large = list(inputs_of(checks.division_checks, "efficiency"))
    assert max((len(divisors), len(numbers)) for divisors, numbers in large) == (50_000, 50_000)
    for divisors, numbers in large:
        assert set(divisors) == set(range(1, 41))
        assert 0.5 < sum(solution.divisible_by_all(divisors, numbers)) / len(numbers) < 0.9
