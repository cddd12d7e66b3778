"""What each function is checked on."""

from itertools import product

from hypothesis import strategies as st

from grader import Check, Efficiency, Function

from . import boards, judges, near_tours, solution, walks
from .boards import BOARDS, LARGE_SIDES, both_ways, with_area, with_every_square

SECONDS_FOR_MOVES = 15  # Time to build the whole graph again for each square.
LENGTHS = (5, 10, 20, 40)  # Of a narrow board, for counting steps.

RESTART = (
    "Do not backtrack on these boards. Start in a corner, always move to the square with the "
    "fewest onward moves, break ties at random, and start again when you are stuck. Keep the "
    "visited squares in a set."
)

moves_checks = [
    Check(
        "square",
        "Lists the moves from every square of every square board",
        sweep=with_every_square((rows, cols) for rows, cols in BOARDS if rows == cols),
        seconds=SECONDS_FOR_MOVES,
    ),
    Check(
        "wide",
        "Lists the moves on boards with more columns than rows",
        sweep=with_every_square((rows, cols) for rows, cols in BOARDS if rows < cols),
        seconds=SECONDS_FOR_MOVES,
    ),
    Check(
        "tall",
        "Lists the moves on boards with more rows than columns",
        sweep=with_every_square((rows, cols) for rows, cols in BOARDS if rows > cols),
        seconds=SECONDS_FOR_MOVES,
    ),
]

is_tour_checks = [
    Check(
        "tiny",
        "Judges paths on boards of one or two squares",
        sweep=list(near_tours.every_tiny_path()),
    ),
    Check(
        "tours",
        "Recognises open and closed tours on boards of every size",
        generate=near_tours.every_board,
    ),
    Check(
        "length",
        "Tells tours from paths that are too short or too long",
        generate=near_tours.wrong_lengths,
    ),
    Check(
        "repeats",
        "Tells tours from paths that visit one square twice",
        generate=near_tours.repeats,
    ),
    Check(
        "off_the_board",
        "Tells tours from paths that leave the board",
        generate=near_tours.off_the_board,
    ),
    Check(
        "steps",
        "Tells tours from paths with one step that is no knight's move",
        generate=near_tours.bad_steps,
    ),
]

closed_sides = st.integers(1, boards.MAX_CLOSED_SIDE)
has_closed_tour_checks = [
    Check(
        "small",
        "Decides every board up to 12×12",
        sweep=BOARDS,
    ),
    Check(
        "narrow",
        "Decides long, narrow boards, either way round",
        sweep=both_ways(product(range(1, 9), range(13, 41))),
        generate=boards.strips,
    ),
    Check(
        "largest",
        "Decides boards with sides up to 1,000",
        sweep=[*product(range(9, 25), repeat=2), *product((998, 999, 1000), repeat=2)],
        draws=st.tuples(closed_sides, closed_sides),
        count=50,
        generate=boards.wide_boards,
    ),
]

# Together these are the whole domain. Backtracking with no pruning is right, and visits over a
# million paths on the last boards. An endless loop is met on the first ones, with a short limit.
backtracking_checks = [
    Check(
        "small",
        "Is right from every start on boards of up to 12 squares",
        sweep=with_every_square(with_area(1, 12)),
    ),
    Check(
        "no_tour",
        "Tells boards that have no tour, such as 4×4, from those that have",
        examples=[(3, 4, (0, 0)), (4, 3, (0, 1))],
        sweep=with_every_square([*with_area(13, 19), (2, 10), (10, 2)]),
        seconds=20,
    ),
    Check(
        "three_by_seven",
        "Is right from every start on 3×7 and 7×3",
        sweep=with_every_square([(3, 7), (7, 3)]),
        seconds=60,
    ),
    Check(
        "four_by_five",
        "Is right from every start on 4×5 and 5×4",
        sweep=with_every_square([(4, 5), (5, 4)]),
        seconds=120,
    ),
]

warnsdorff_choices_checks = [
    Check(
        "first_move",
        "Lists all the best first moves",
        sweep=walks.first_squares([*product(range(1, 7), range(1, 7)), (8, 8), (9, 12), (12, 9)]),
    ),
    Check(
        "small",
        "Chooses for every path on 2×5, 3×3 and 3×4",
        sweep=list(walks.every_walk([(2, 5), (3, 3), (3, 4)])),
    ),
    Check(
        "midway",
        "Counts only unvisited squares, in the middle of a path",
        examples=[(5, 5, [(0, 0), (1, 2)])],
        draws=walks.walks(),
        count=60,
        generate=walks.wanderings,
    ),
    Check(
        "dead_ends",
        "Takes zero onward moves as fewest, and has no choice at a dead end",
        generate=walks.last_steps,
    ),
    Check(
        "long",
        "Chooses along whole tours, on boards up to 12×12",
        generate=walks.along_tours,
    ),
]

# Warnsdorff's rule goes wrong mostly on narrow boards, so all of those are here. The limits leave
# time to search the path as a list at every step; a search that backtracks is slower by far.
large_tour_checks = [
    Efficiency(
        "chessboard",
        "Tours every board from 5×5 to 8×8",
        sweep=list(product(range(5, 9), repeat=2)),
        seconds=2,
        family=lambda length, _: (length, 5),
        sizes=(5, 7, 8),  # On 6×5, plain backtracking takes almost too many steps to count.
        advice=RESTART,
    ),
    Efficiency(
        "five",
        "Tours every longer board with a side of 5",
        sweep=both_ways(product([5], LARGE_SIDES[4:])),
        seconds=12,
        family=lambda length, _: (5, length),
        sizes=LENGTHS,
        advice=RESTART,
    ),
    Efficiency(
        "narrow",
        "Tours every longer board with a side of 6 or 7",
        sweep=both_ways(product([6, 7], LARGE_SIDES[4:])),
        seconds=30,
        family=lambda length, _: (6, length),
        sizes=LENGTHS,
        advice=RESTART,
    ),
    Efficiency(
        "largest",
        "Tours boards up to 40×40",
        examples=[(39, 39), (40, 40), (31, 40), (40, 23)],
        generate=boards.every_large_side,
        seconds=60,
        family=lambda side, _: (side, side),
        sizes=(6, 8, 12, 16, 20),
        advice=RESTART,
    ),
]

functions = [
    Function(solution.moves, moves_checks, any_order=True),
    Function(solution.is_tour, is_tour_checks),
    Function(solution.has_closed_tour, has_closed_tour_checks),
    Function(solution.find_tour, backtracking_checks, judge=judges.tour_from_start),
    Function(solution.count_tours, backtracking_checks),
    Function(solution.warnsdorff_choices, warnsdorff_choices_checks, any_order=True),
    Function(solution.large_tour, large_tour_checks, judge=judges.any_tour),
]
