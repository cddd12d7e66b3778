from importlib import import_module
from xml.etree import ElementTree

import pytest
from grader_assignments.sudoku.judges import cell_mask
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import Case, grade, load_suite, submission_from
from grader._model.values.codec import decode

TREE = ((None, 2, None), 1, (None, 3, None))
CHILDREN = [[1, 2], [3], [], []]
MARKS = [1, 2, 4, 3], [4, 2, 3, 1]
PUZZLE = [[1, 0, 0, 4], [0, 4, 1, 0], [2, 0, 4, 0], [0, 3, 0, 1]]
SOLVED = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
KNAPSACK = [3, 2, 4], [3, 2, 4], 5

numbers = st.integers(-2, 9) | st.booleans().map(lambda up: (10 if up else -10) ** 5001)
lists = st.lists(numbers)
squares = st.lists(st.tuples(numbers, numbers))
grids = st.lists(lists) | st.lists(
    st.lists(numbers, min_size=4, max_size=4), min_size=4, max_size=4
)

# For each function: its arguments, the model's answer, and every answer of the declared shape.
CALLS = {
    "traversals.in_order": ((TREE,), [2, 1, 3], lists),
    "traversals.dfs_order": (([[1, 3, 2], [2], [], []],), [0, 1, 2, 3], lists),
    "ancestors.pre_marks": ((CHILDREN, 0), MARKS[0], lists),
    "ancestors.is_ancestor": ((*MARKS, 2, 3), False, st.booleans()),
    "ancestors.is_left_of": ((*MARKS, 3, 2), True, st.booleans()),
    "ancestors.ancestor_queries": (
        (CHILDREN, 0, [(0, 3), (2, 3)]),
        [True, False],
        st.lists(st.booleans()),
    ),
    "ancestors.divisible_by_all": (([4, 6], [12, 18]), [True, False], st.lists(st.booleans())),
    "knapsack.best_value": (KNAPSACK, 5, numbers),
    "knapsack.best_items": (KNAPSACK, [0, 1], lists),
    "knapsack.subset_nodes": (KNAPSACK[1:], 5, numbers),
    "queens.is_solution": (([0, 2, 1],), False, st.booleans()),
    "queens.solve": ((4,), [1, 3, 0, 2], lists),
    "queens.count_solutions": ((4,), 2, numbers),
    "queens.search_nodes": ((2, 4), 3, numbers),
    "queens.count_completions": ((4, [(0, 0), (0, 3)]), 0, numbers),
    "knights_tour.moves": ((3, 3, (0, 0)), [(1, 2), (2, 1)], squares),
    "knights_tour.warnsdorff_choices": ((3, 3, [(0, 0), (1, 2)]), [(2, 0)], squares),
    "knights_tour.is_tour": ((3, 3, [(0, 0), (-1, 2)]), False, st.booleans()),
    "knights_tour.has_closed_tour": ((3, 3), False, st.booleans()),
    "knights_tour.find_tour": ((3, 3, (0, 0)), None, squares),
    "knights_tour.count_tours": ((3, 3, (0, 0)), 0, numbers),
    "knights_tour.large_tour": ((20, 20), [], squares),
    "sudoku.neighbours": ((4, (0, 0)), [(0, 1), (1, 1)], squares),
    "sudoku.is_valid": ((PUZZLE,), True, st.booleans()),
    "sudoku.candidates": ((PUZZLE, (0, 1)), [2], lists),
    "sudoku.hidden_singles": ((PUZZLE,), [(0, 1, 2)], st.lists(st.tuples(*[numbers] * 3))),
    "sudoku.solve": ((PUZZLE,), SOLVED, grids),
    "sudoku.count_solutions": ((PUZZLE, 2), 1, numbers),
    "sudoku.minimize": ((SOLVED,), PUZZLE, grids),
    "sudoku.exact_cover": ((3, [[0, 1], [1, 2], [2]]), [0, 2], lists),
}
FACTS = {"knapsack.best_value": [0, 1], "sudoku.minimize": [cell_mask(PUZZLE)]}


def draw(name, answer):
    assignment, function = name.split(".")
    args, expected, _ = CALLS[name]
    figures = import_module(f"grader_assignments.{assignment}.figures")
    return getattr(figures, function)(Case(args, expected, FACTS.get(name)), answer)


def texts(figure):
    panels = ElementTree.fromstring(f"<figure>{figure.svg}</figure>")
    return [list(panel.itertext()) for panel in panels]


def changed(grid, row, col, digit):
    copy = [list(line) for line in grid]
    copy[row][col] = digit
    return copy


@pytest.mark.parametrize("name", CALLS)
@settings(max_examples=30)
@given(data=st.data())
def test_any_answer_gives_a_well_formed_figure_or_none(name, data):
    figure = draw(name, data.draw(st.none() | CALLS[name][2]))
    assert figure is None or (all(texts(figure)) and len(figure.svg) < 100_000)


@pytest.mark.parametrize(
    ("name", "item"),
    [
        ("traversals.in_order", 1),
        ("traversals.dfs_order", 1),
        ("ancestors.pre_marks", 1),
        ("knapsack.best_items", 1),
        ("queens.solve", 1),
        ("knights_tour.moves", (1, 1)),
        ("knights_tour.large_tour", (1, 1)),
        ("sudoku.solve", [1]),
        ("sudoku.exact_cover", 1),
    ],
)
def test_a_huge_answer_gives_a_small_figure(name, item):
    assert len(draw(name, [item] * 10**6).svg) < 20_000


@pytest.mark.parametrize(
    ("name", "answer", "caption"),
    [
        ("ancestors.is_ancestor", True, "Node 2 is not an ancestor of node 3."),
        ("ancestors.is_left_of", False, "Node 3 is to the left of node 2."),
        ("ancestors.ancestor_queries", [True, True], "queries[1] is circled. Node 2 is not"),
        ("ancestors.divisible_by_all", [True, True], "What is left of 18"),
        ("queens.is_solution", True, "(1, 2) and (2, 1), share a diagonal"),
        ("queens.solve", [1, 3, 1, 2], "(0, 1) and (2, 1), share a column"),
        ("queens.solve", [2, 4, 1, 3], "row 1 is off the board"),
        ("queens.count_completions", 1, "share a row"),
        ("knights_tour.moves", [(1, 2), (-1, 2)], "off the board"),
        ("knights_tour.is_tour", True, "path[1] leaves the board"),
        ("knights_tour.find_tour", [(0, 1)], "path[0] is (0, 1), not the start"),
        ("knights_tour.find_tour", [(0, 0), (1, 1)], "(1, 1), which is not a knight's move"),
        ("knights_tour.find_tour", [(0, 0), (1, 2), (0, 0)], "path[2] comes back to (0, 0)"),
        ("knights_tour.find_tour", [(0, 0), (1, 2)], "never visited"),
        ("sudoku.candidates", [2, 3], "cannot hold 3: the boxed cell in its column"),
        ("sudoku.solve", changed(SOLVED, 0, 0, 2), "givens were changed"),
        ("sudoku.solve", changed(SOLVED, 0, 1, 3), "(0, 1) and (0, 2), repeat a digit in one row"),
        ("sudoku.solve", PUZZLE, "hold no digit from 1 to 4"),
        ("sudoku.minimize", changed(PUZZLE, 0, 1, 3), "are not givens"),
        ("sudoku.minimize", changed(PUZZLE, 0, 0, 0), "With the circled givens back"),
        ("sudoku.exact_cover", [0, 7], "no row's index"),
        ("knapsack.best_items", [1, 3], "no item's index"),
        ("knapsack.best_items", [1, 1], "more than once"),
        ("knapsack.best_items", [0, 2], "do not fit"),
        ("knights_tour.has_closed_tour", True, "3×3 board has no closed tour: each move changes"),
        ("knights_tour.has_closed_tour", True, "fewer than two moves. You answer True."),
        ("sudoku.solve", [[1]], "not of the puzzle's size"),
        ("sudoku.hidden_singles", [(4, 0, 1)], "off the grid"),
        ("queens.solve", [1, 3, 0, 2, 0], "has 5 entries"),
    ],
)
def test_the_caption_names_the_fault(name, answer, caption):
    assert caption in draw(name, answer).caption


@pytest.mark.parametrize("name", CALLS)
def test_no_caption_speaks_of_an_answer_that_may_never_have_come(name):
    """None also stands for a crash, or for running out of time."""
    figure = draw(name, None)
    assert not (figure and "you" in figure.caption.lower())


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("knapsack.best_items", [3], ["Items: 0 to 2", "[3]"]),
        ("traversals.dfs_order", [0, 1, 2, 3, 4], ["Your list", "5th", "[  4]"]),
        ("sudoku.hidden_singles", [(0, 1, 3)], ["(2)", "[3]"]),
    ],
)
def test_what_is_wrong_is_drawn(name, answer, words):
    figure = draw(name, answer)
    assert all(each in figure.text for each in words), figure.text
    assert "no items" not in figure.svg


def test_a_traversal_shows_both_orders():
    assert texts(draw("traversals.in_order", [1, 2])) == [
        ["Expected order", "2", "1st", "3", "3rd", "1", "2nd"],
        ["Your order", "2", "2nd", "3", "missing", "1", "1st"],
    ]


def test_the_tree_is_rebuilt_from_its_marks():
    (children_first,) = texts(draw("ancestors.is_ancestor", True))
    assert children_first == ["3", "3/1 v", "1", "2/2", "2", "4/3 u", "0", "1/4"]


def test_a_selection_is_shown_beside_the_best():
    (labels,) = texts(draw("knapsack.best_items", [0, 2]))
    assert labels == [
        "By weight",
        "capacity 5",
        *("Yours: worth 7, weight 7", "item 0", "item 2"),
        *("Best: worth 5, weight 5", "item 0", "item 1"),
    ]


def test_a_wrong_value_is_shown_a_best_selection():
    greedy = b"def best_value(values, weights, capacity): return values[0] if values else 0"
    submission = submission_from("ana", {"knapsack.py": greedy})
    example = (
        grade(load_suite("knapsack"), submission, only=["best_value"]).checks[0].counterexample
    )
    assert (example.call, example.expected) == ("best_value([1], [2], 1)", "0")
    assert texts(example.figure)[-1][-1] == "Best: no items"
    value, labels = texts(draw("knapsack.best_value", 4))
    assert value == ["By value", "Expected: 5", "Yours: 4 (too low by 1)"]
    assert labels[-3:] == ["Best: worth 5, weight 5", "item 0", "item 1"]


@pytest.mark.parametrize(
    ("name", "answer", "shown"),
    [
        ("knights_tour.moves", [(1, 2), (2, 1), (1, 2)], "[×2]"),
        ("knights_tour.moves", [(1, 2)], "[?]"),
        ("knights_tour.moves", [(1, 2), (2, 1), (-1, 2)], "-1  .  . [.]"),
        ("queens.solve", [], "0 [.][.][.][.]"),
        ("sudoku.neighbours", [(0, 1), (1, 1), (0, 1)], "[×2]"),
        ("sudoku.hidden_singles", [(0, 1, 2), (0, 1, 2)], "[2]"),
        ("sudoku.candidates", [2, 9], "yours  x [x]"),
        ("sudoku.minimize", changed(PUZZLE, 0, 1, 2), "[2]"),
        ("ancestors.pre_marks", [*MARKS[0], 0], "[0]"),
        ("ancestors.ancestor_queries", [True], "[    .]"),
    ],
)
def test_an_answer_that_looks_right_has_its_fault_boxed(name, answer, shown):
    assert shown in draw(name, answer).text
    assert "[" not in draw(name, CALLS[name][1]).text


@pytest.mark.parametrize("name", ["queens.solve", "knights_tour.find_tour"])
def test_an_empty_list_is_told_from_none(name):
    assignment, function = name.split(".")
    figures = import_module(f"grader_assignments.{assignment}.figures")
    args = (2,) if assignment == "queens" else (1, 2, (0, 0))
    assert "the answer is None" in getattr(figures, function)(Case(args, None), []).caption


@pytest.mark.parametrize("name", [name for name, call in CALLS.items() if call[2] is numbers])
def test_a_count_is_drawn_beside_the_right_one(name):
    wrong = CALLS[name][1] + 2
    assert f"Yours: {wrong} (too high by 2)" in draw(name, wrong).svg


def test_edges_are_numbered_where_their_order_matters():
    expected, _ = texts(draw("traversals.dfs_order", [0, 1, 3, 2]))
    assert expected[:4] == ["Expected order", "1", "2", "3"]


def test_a_column_covered_twice_is_boxed():
    assert draw("sudoku.exact_cover", [0, 1]).text.endswith("covered  1 [2] 1")


@pytest.mark.proof
@pytest.mark.parametrize("assignment", sorted({name.split(".")[0] for name in CALLS}))
def test_stored_cases_can_be_drawn_with_no_answer_or_that_of_another_case(assignment):
    figures = import_module(f"grader_assignments.{assignment}.figures")
    for function in load_suite(assignment).stored.functions:
        if not (figure_of := getattr(figures, function.name, None)):
            continue
        drawn, previous = [], None
        for check in function.checks:
            for stored in check.public[:: len(check.public) // 20 + 1]:
                case = Case(tuple(decode(stored.args)), decode(stored.answer), decode(stored.facts))
                drawn += [figure_of(case, answer) for answer in (None, previous, case.answer)]
                previous = case.answer
        assert any(drawn), function.name
        assert all(texts(figure) for figure in drawn if figure)
