"""What each function is checked on."""

from collections.abc import Callable
from functools import partial
from random import Random

from grader import Check, Efficiency, Function
from grader.translation import phrase

from . import givens, judges, solution
from .placements import every_placement, placements, solutions_and_near_misses

# The second attempt is right, and may be clumsily written. The first check of each function has a
# shorter limit, and that is where an endless loop is met.
SECONDS_UP_TO_FIVE = 20
SECONDS_FOR_SIX = 60
# One search that prunes as it places, even if it compares every pair of queens at each step.
SECONDS_FOR_THIRTEEN = 18

# Java tries every column in every row of 8×8 in a moment.
NINE_AND_TEN = {"title": phrase("Is quick on 9×9 and 10×10"), "seconds": 5}

SIDES = (4, 5, 6, 7, 8)
# A first solution comes much sooner on an odd side, which would hide how the search grows.
EVEN_SIDES = (4, 6, 8, 14)


def _empty_board(n: int, _: Random) -> int:
    return n


def _on_fourteen(title: str, generate: Callable[..., object]) -> dict[str, dict[str, object]]:
    """Java lists every solution of 13×13 in under a second."""
    return {"java": {"title": title, "seconds": 6, "generate": partial(generate, n=14)}}


PRUNE = (
    "Test each queen as you place her, and go no further with a placement in which two attack "
    "each other. Testing only whole placements tries far too many."
)
HEED_THE_GIVENS = (
    "Test each queen as you place her, and in a row that has a given queen, try her column alone. "
    "Do not list whole placements and filter them afterwards."
)

is_solution_checks = [
    Check(
        "small",
        "Judges every placement on boards up to 5×5",
        examples=[[1, 3, 0, 2], [0, 2, 3, 1]],
        sweep=every_placement(5),
    ),
    Check(
        "columns",
        "Tells solutions from placements with just two queens in one column",
        generate=partial(solutions_and_near_misses, in_a_column=True),
    ),
    Check(
        "diagonals",
        "Tells solutions from placements with just two queens on one diagonal",
        generate=partial(solutions_and_near_misses, in_a_column=False),
    ),
    Check(
        "largest",
        "Judges placements of all kinds on boards up to 8×8",
        examples=[[0, 4, 7, 5, 2, 6, 1, 3], [*range(8)], [*reversed(range(8))], [0] * 8, [7] * 8],
        draws=placements(),
        count=200,
    ),
]

solve_checks = [
    Check("tiny", "Solves 1×1, and finds no solution for 2×2 or 3×3", sweep=[1, 2, 3]),
    Check("small", "Solves 4×4, 5×5 and 6×6", sweep=[4, 5, 6], seconds=SECONDS_FOR_SIX),
    Efficiency(
        "eight",
        "Is quick on 7×7 and 8×8",
        sweep=[7, 8],
        seconds=2.5,
        languages={"java": {"title": phrase("Is quick on 10×10 and 11×11"), "sweep": [10, 11]}},
        family=_empty_board,
        sizes=EVEN_SIDES,
        advice=PRUNE,
        dead_end=(4, judges.hopeless),
    ),
    Efficiency(
        "fifteen",
        "Is quick on 12×12 to 15×15",
        sweep=[12, 13, 14, 15],
        seconds=3,
        family=_empty_board,
        sizes=EVEN_SIDES,
        advice=PRUNE,
        dead_end=(4, judges.hopeless),
    ),
]

count_solutions_checks = [
    Check("tiny", "Counts on 1×1, 2×2 and 3×3", sweep=[1, 2, 3]),
    Check("small", "Counts on 4×4, 5×5 and 6×6", sweep=[4, 5, 6], seconds=SECONDS_FOR_SIX),
    Efficiency(
        "eight",
        "Is quick on 7×7 and 8×8",
        sweep=[7, 8],
        seconds=2.5,
        languages={"java": NINE_AND_TEN | {"sweep": [9, 10]}},
        family=_empty_board,
        sizes=SIDES,
        advice=PRUNE,
        dead_end=(4, judges.hopeless),
    ),
]

count_completions_checks = [
    Check(
        "small",
        "Counts on boards up to 4×4, with up to two queens given",
        sweep=list(givens.every_tiny_board()),
        seconds=8,
    ),
    Check(
        "peaceful",
        "Keeps queens that are given in any rows, in any order",
        examples=[(5, []), (5, [(4, 3), (0, 0)])],
        sweep=givens.single_queens(5),
        generate=givens.peaceful,
        seconds=SECONDS_UP_TO_FIVE,
    ),
    Check(
        "attacking",
        "Notices whether the given queens attack each other",
        examples=[(4, [(0, 1), (1, 3)]), (5, [(4, 3), (0, 0)]), (5, [(0, 0), (0, 3)])],
        generate=givens.attacking,
        seconds=SECONDS_UP_TO_FIVE,
    ),
    Check(
        "crowded",
        "Copes with many given queens, even more than there are rows",
        draws=givens.boards(largest=5),
        count=30,
        generate=givens.crowded,
        seconds=SECONDS_UP_TO_FIVE,
    ),
    Check(
        "six",
        "Counts on 6×6",
        examples=[(6, []), (6, [(5, 5)]), (6, [(5, 1)]), (6, [(4, 5), (1, 0)])],
        generate=givens.six_by_six,
        seconds=SECONDS_FOR_SIX,
    ),
    Efficiency(
        "eight",
        "Is quick on 7×7 and 8×8",
        examples=[(7, []), (8, []), (8, [(7, 3), (2, 7)])],
        generate=givens.seven_and_eight,
        seconds=12,
        languages={"java": NINE_AND_TEN | {"generate": givens.nine_and_ten}},
        family=givens.all_but_two,
        sizes=SIDES,
        advice=HEED_THE_GIVENS,
        dead_end=((4, [(0, 1)]), judges.hopeless),
    ),
    Efficiency(
        "thirteen",
        "Is quick on 13×13, with queens given in the first two rows",
        generate=givens.thirteen_from_the_top,
        languages=_on_fourteen(
            phrase("Is quick on 14×14, with queens given in the first two rows"),
            givens.thirteen_from_the_top,
        ),
        seconds=SECONDS_FOR_THIRTEEN,
        family=givens.all_but_two,
        sizes=SIDES,
        advice=HEED_THE_GIVENS,
        dead_end=((4, [(0, 1)]), judges.hopeless),
    ),
    Efficiency(
        "thirteen_with_a_gap",
        "Is quick on 13×13, with queens given in the third row and one above it",
        generate=givens.thirteen_with_a_gap,
        languages=_on_fourteen(
            phrase("Is quick on 14×14, with queens given in the third row and one above it"),
            givens.thirteen_with_a_gap,
        ),
        seconds=SECONDS_FOR_THIRTEEN,
        family=givens.all_but_two,
        sizes=SIDES,
        advice=HEED_THE_GIVENS,
        dead_end=((4, [(0, 1)]), judges.hopeless),
    ),
]


def _graph_check(attempt: int, ordinal: str, *, largest: int, seconds: float) -> Check:
    return Check(
        ordinal,
        f"Measures the {ordinal} attempt's graph, up to {largest}×{largest}",
        sweep=[(n, attempt) for n in range(1, largest + 1)],
        seconds=seconds,
    )


# Filtering every list of columns is a right way to measure the last two graphs, and a slow one.
search_nodes_checks = [
    _graph_check(1, "first", largest=4, seconds=3),
    _graph_check(2, "second", largest=6, seconds=3),
    _graph_check(3, "third", largest=8, seconds=30),
    _graph_check(4, "fourth", largest=8, seconds=30),
]

functions = [
    Function(solution.is_solution, is_solution_checks),
    Function(solution.solve, solve_checks, judge=judges.any_solution),
    Function(solution.count_solutions, count_solutions_checks),
    Function(solution.count_completions, count_completions_checks),
    Function(solution.search_nodes, search_nodes_checks),
]
