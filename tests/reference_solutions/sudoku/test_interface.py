import inspect
import re
from copy import deepcopy

import pytest

from reference_solutions import sudoku

SOLVED = sudoku.parse_grid("1234 3412 2143 4321")
UNIQUE = sudoku.parse_grid("12.. ...2 ..4. .3..")
EMPTY = sudoku.parse_grid("." * 16)
CLASH = sudoku.parse_grid("1... .1.. .... ....")
FUNCTIONS = [getattr(sudoku, name) for name in sudoku.__all__]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("neighbours", {"size": 4, "cell": (0, 0)}),
        ("is_valid", {"grid": UNIQUE}),
        ("candidates", {"grid": UNIQUE, "cell": (0, 2)}),
        ("hidden_singles", {"grid": UNIQUE}),
        ("solve", {"grid": UNIQUE}),
        ("solve", {"grid": SOLVED}),
        ("count_solutions", {"grid": UNIQUE, "limit": 2}),
        ("minimize", {"grid": UNIQUE}),
        ("exact_cover", {"n_columns": 2, "rows": [[1], [1, 0], [0]]}),
    ],
)
def test_the_assignments_functions_share_nothing_with_their_callers(name, arguments):
    function, passed = getattr(sudoku, name), deepcopy(arguments)
    assert list(inspect.signature(function).parameters) == list(arguments)
    answer = function(**passed)
    expected = deepcopy(answer)
    assert type(answer) in (bool, int, list)
    if isinstance(answer, list):
        for part in [*answer, answer]:
            if isinstance(part, list):
                part.clear()
    assert passed == arguments
    assert function(**passed) == expected


@pytest.mark.parametrize("function", FUNCTIONS)
def test_every_public_function_has_an_example(function):
    assert f"{function.__name__}(" in function.__doc__.partition(">>>")[2]


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (sudoku.neighbours, (5, (0, 0)), "5 is prime"),
        (sudoku.neighbours, (0, (0, 0)), "size must be an int of at least 1, not 0"),
        (sudoku.neighbours, (4, (0, 4)), "column must be an int from 0 to 3, not 4"),
        (sudoku.neighbours, (4, (-1, 0)), "row must be an int from 0 to 3, not -1"),
        (sudoku.neighbours, (4, 3), "must be a pair"),
        (sudoku.is_valid, ([],), "non-empty list of rows"),
        (sudoku.is_valid, (None,), "non-empty list of rows"),
        (sudoku.solve, ([*SOLVED[:3], [4, 3, 2]],), "row 3 must be a list of 4 digits"),
        (sudoku.solve, ([*SOLVED[:3], [4, 3, 2, 5]],), "cell (3, 3) must be an int from 0 to 4"),
        (sudoku.solutions, ([*SOLVED[:3], [4, 3, 2, True]],), "not True"),
        (sudoku.parse_grid, ("123",), "3 cells do not make a square"),
        (sudoku.parse_grid, ("1-",), "'-' is not a digit"),
        (sudoku.candidates, (SOLVED, (0, 0)), "must be empty, but holds 1"),
        (sudoku.candidates, (CLASH, (0, 1)), "cells (0, 0) and (1, 1) both hold 1"),
        (sudoku.hidden_singles, (CLASH,), "givens conflict"),
        (sudoku.count_solutions, (EMPTY, 0), "limit must be"),
        (sudoku.minimize, (EMPTY,), "it has several"),
        (sudoku.minimize, (CLASH,), "it has none"),
        (sudoku.unique_rectangle_eliminations, (EMPTY,), "it has several"),
        (sudoku.another_solution, (CLASH, SOLVED), "does not keep the given 1 at (1, 1)"),
        (sudoku.another_solution, (EMPTY, UNIQUE), "cell (0, 2) is empty"),
        (sudoku.another_solution, (EMPTY, [[1]]), "the solution has size 1"),
        (sudoku.exact_cover, (-1, []), "n_columns must be"),
        (sudoku.exact_cover, (1, None), "rows must be a list"),
        (sudoku.exact_cover, (2, [[]]), "row 0 must be a non-empty list"),
        (sudoku.algorithm_x, (2, [[0], [2]]), "a column of row 1 must be an int from 0 to 1"),
        (sudoku.dancing_links, (2, [[1, 1]]), "row 0 repeats a column"),
        (sudoku.colour_graph, ({0: [0]}, 1, {}), "its own neighbour"),
        (sudoku.colour_graph, ({0: [1], 1: []}, 2, {}), "has no reverse"),
        (sudoku.colour_graph, ({0: []}, 2, {1: 1}), "not in the graph"),
        (sudoku.colour_graph, ({0: []}, 2, {0: 3}), "the colour of 0 must be"),
        (sudoku.unavoidable_sets, (SOLVED, 5), "n_digits must be"),
        (sudoku.puzzles_with_clues, (SOLVED, 17), "n_clues must be"),
        (sudoku.generate_puzzle, (7, 0), "7 is prime"),
        (sudoku.count_grids, (8,), "at most 6, or 9"),
        (sudoku.grid_classes, (9,), "at most 6"),
        (sudoku.count_classes_by_burnside, (6,), "at most 4"),
        (sudoku.fewest_clues, (6,), "at most 4"),
        (sudoku.latin_to_sudoku, ([[3, 0], [0, 0]],), "from 0 to 2, not 3"),
        (sudoku.sudoku_to_latin, (SOLVED,), "not the reduction"),
        (sudoku.sudoku_to_latin, ([[0] * 6] * 6,), "must be square"),
    ],
)
def test_arguments_outside_the_domain_are_refused_with_the_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        function(*arguments)
