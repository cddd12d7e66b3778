"""What each function is checked on.

The long time limits are for textbook searches that validate the whole grid at every step.
"""

from hypothesis import strategies as st

from grader import Check, Efficiency, Function

from . import cover_inputs, judges, large_inputs, solution
from . import rule_inputs as rules
from . import search_inputs as searches
from .minimal_puzzles import minimal_puzzles
from .search_inputs import MAX_LIMIT, with_any_limits, with_limits_to_spare

PUZZLE = [[1, 0, 0, 0], [0, 0, 0, 2], [0, 0, 4, 0], [0, 3, 0, 0]]
TWO_WAYS = [[0, 2, 0, 4], [0, 4, 0, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
DEAD_END = [[1, 2, 0, 0], [0, 0, 3, 0], [0, 0, 4, 0], [0, 0, 0, 0]]
STUCK_AT_THE_END = [[0, 0, 0, 3], [0, 0, 0, 4], [0, 0, 0, 0], [1, 2, 0, 0]]

FEWEST_CANDIDATES = (
    "At each step, fill in the empty cell that has the fewest candidates, and go back at once if "
    "any cell has none."
)
FEWEST_AND_TWO = (
    "To see whether a puzzle still has one solution, stop counting at two, and always fill in the "
    "empty cell that has the fewest candidates."
)
FEWEST_ROWS = (
    "At each step, take the uncovered column that the fewest usable rows can cover, and go back "
    "at once if any column has none."
)

neighbours = Function(
    solution.neighbours,
    [
        Check("four", "Lists the neighbours on a 4×4 grid", sweep=rules.every_cell(4)),
        Check("nine", "Lists the neighbours on a 9×9 grid", sweep=rules.every_cell(9)),
        Check("sixteen", "Lists the neighbours on a 16×16 grid", sweep=rules.every_cell(16)),
    ],
    any_order=True,
)

is_valid = Function(
    solution.is_valid,
    [
        Check(
            "small",
            "Tells whether two equal digits clash on a 4×4 grid",
            examples=[[[0] * 4] * 4, PUZZLE, DEAD_END],
            sweep=list(rules.pairs_of_equal_digits(4)),
        ),
        Check(
            "nine",
            "Tells whether two equal digits clash on a 9×9 grid",
            examples=[[[0] * 9] * 9],
            sweep=list(rules.pairs_of_equal_digits(9)),
            seconds=15,
        ),
        Check(
            "partly_filled",
            "Finds a lone clash in a busy grid, and accepts valid grids that cannot be solved",
            draws=rules.sparse_grids(4) | rules.sparse_grids(9),
            count=40,
            generate=rules.nearly_valid,
            seconds=6,
        ),
        Check("full", "Applies each rule to full grids", generate=rules.full_grids, seconds=6),
    ],
)

candidates = Function(
    solution.candidates,
    [
        Check(
            "small",
            "Rules out a digit only if a neighbour holds it, on a 4×4 grid",
            sweep=list(rules.one_given_and_a_cell()),
        ),
        Check(
            "nine",
            "Looks at every neighbour, and no other cell, on a 9×9 grid",
            draws=rules.empty_cells(9),
            count=20,
            generate=rules.each_neighbour_matters,
            seconds=8,
        ),
        Check(
            "crowded",
            "Copes with cells that have few candidates, or none",
            draws=rules.empty_cells(4),
            count=30,
            generate=rules.crowded_cells,
            seconds=6,
        ),
    ],
    any_order=True,
)

hidden_singles = Function(
    solution.hidden_singles,
    [
        Check(
            "small",
            "Finds the hidden singles of a 4×4 grid",
            sweep=list(rules.up_to_two_givens()),
            draws=rules.valid_grids(4),
            count=30,
            generate=lambda random: rules.partly_solved(random, 4, count=80),
            seconds=8,
        ),
        Check(
            "nine",
            "Finds the hidden singles of a 9×9 grid",
            draws=rules.valid_grids(9),
            count=10,
            generate=lambda random: rules.partly_solved(random, 9, count=20),
            seconds=30,
        ),
        Check(
            "dead_ends",
            "Follows the definition on grids that cannot be solved",
            examples=[DEAD_END],
            draws=rules.valid_grids(4),
            count=10,
            generate=rules.dead_ends,
            seconds=20,
        ),
    ],
    any_order=True,
)

solve = Function(
    solution.solve,
    [
        Check(
            "small",
            "Solves a 4×4 grid, or says that it has no solution",
            examples=[PUZZLE, TWO_WAYS, DEAD_END],
            draws=rules.valid_grids(4),
            count=30,
            generate=searches.small_grids,
            seconds=5,
        ),
        Check(
            "conflicts",
            "Turns away givens that conflict, even in a full grid",
            draws=searches.holed_grids(4),
            count=30,
            generate=searches.conflicts,
            seconds=15,
        ),
        Check(
            "nine",
            "Solves an easy 9×9 grid, or says that it has no solution",
            draws=searches.holed_grids(9).filter(solution.is_valid),
            count=10,
            generate=searches.nine_by_nine,
            seconds=20,
        ),
        Check(
            "guessing",
            "Solves 9×9 grids that call for guesses, the empty one included",
            generate=lambda random: [
                *searches.guessing(random),
                *searches.three_way_guesses(random),
                *searches.sparse(random, 1),
            ],
            seconds=40,
        ),
        Efficiency(
            "hard",
            "Is quick on hard puzzles",
            generate=large_inputs.hard,
            seconds=6,
            advice=FEWEST_CANDIDATES,
            dead_end=(STUCK_AT_THE_END, judges.filled_in_vain),
        ),
        Efficiency(
            "seventeen_clues",
            "Is quick on a puzzle with 17 clues",
            generate=large_inputs.seventeen_clues,
            seconds=10,
            advice=FEWEST_CANDIDATES,
            dead_end=(STUCK_AT_THE_END, judges.filled_in_vain),
        ),
    ],
    judge=judges.completed_grid,
)

count_solutions = Function(
    solution.count_solutions,
    [
        Check(
            "small",
            "Counts every solution of a 4×4 grid",
            examples=with_limits_to_spare([PUZZLE, TWO_WAYS, DEAD_END]),
            draws=st.tuples(rules.valid_grids(4), st.just(MAX_LIMIT)),
            count=15,
            generate=lambda random: with_limits_to_spare(searches.small_grids(random)),
            seconds=20,
        ),
        Check(
            "limit",
            "Returns no more than the limit, and no less when there are enough",
            examples=[(TWO_WAYS, 1), (TWO_WAYS, 2), (TWO_WAYS, 3)],
            draws=st.tuples(rules.valid_grids(4), st.integers(1, 4)),
            count=20,
            generate=searches.close_limits,
            seconds=15,
        ),
        Check(
            "conflicts",
            "Counts nothing for givens that conflict, even in a full grid",
            draws=st.tuples(searches.holed_grids(4), st.integers(1, MAX_LIMIT)),
            count=20,
            generate=lambda random: with_any_limits(random, searches.conflicts(random)),
            seconds=15,
        ),
        Check(
            "stops",
            "Stops at the limit when there are too many solutions to list",
            examples=[(PUZZLE, 3), (TWO_WAYS, 3)],
            generate=lambda random: zip(searches.sparse(random, 3), (2, 3), strict=True),
            seconds=10,
        ),
        Check(
            "nine",
            "Counts the solutions of a 9×9 grid",
            generate=lambda random: [
                *with_limits_to_spare(searches.nine_by_nine(random)),
                *with_any_limits(random, searches.guessing(random)),
                *searches.many_solutions(random),
            ],
            seconds=90,
        ),
    ],
)

minimize = Function(
    solution.minimize,
    [
        Check(
            "few_givens",
            "Removes what is not needed from a 4×4 puzzle with few givens",
            examples=[PUZZLE],
            generate=lambda random: searches.unique_puzzles(random, [4, 5, 5, 6, 6, 6, 7, 7] * 10),
            seconds=15,
        ),
        Check(
            "many_givens",
            "Removes what is not needed from a 4×4 puzzle with many givens, or a full grid",
            draws=searches.unique_grids(),
            count=4,
            generate=lambda random: searches.unique_puzzles(
                random, [*[8, 9, 10] * 4, 11, 12, 13, 14, 15, 16, 16]
            ),
            seconds=60,  # Enough to try the subsets of the givens, smallest first.
        ),
        Efficiency(
            "sparse",
            "Is quick on a 9×9 puzzle with about 20 givens",
            generate=large_inputs.sparse_with_spare_givens,
            seconds=20,
            advice=FEWEST_AND_TWO,
        ),
        Efficiency(
            "nine",
            "Is quick on 9×9 puzzles with up to 35 givens",
            generate=large_inputs.fuller_with_spare_givens,
            seconds=60,
            advice=FEWEST_AND_TWO,
        ),
    ],
    judge=judges.minimal_puzzle,
    facts=minimal_puzzles,
)

exact_cover = Function(
    solution.exact_cover,
    [
        Check(
            "tiny",
            "Covers up to three columns, or says that it cannot be done",
            sweep=list(cover_inputs.every_tiny_matrix()),
        ),
        Check(
            "decoys",
            "Backs out of rows that lead nowhere",
            examples=[(4, [[0, 1], [1, 2], [0, 3], [2], [1, 3]])],
            draws=cover_inputs.matrices(most_rows=8),
            count=50,
            generate=cover_inputs.with_decoys,
            seconds=10,
        ),
        Check(
            "largest",
            "Copes with up to 10 columns and 12 rows",
            examples=[*cover_inputs.EXTREMES, *cover_inputs.one_row_among_many()],
            draws=cover_inputs.matrices(most_rows=cover_inputs.MAX_ROWS),
            count=20,
            generate=cover_inputs.largest,
            seconds=20,
        ),
        Efficiency(
            "sudoku",
            "Is quick on Sudoku's 324 columns",
            generate=large_inputs.sudoku_matrices,
            seconds=8,
            family=large_inputs.last_column_bare,
            sizes=(9, 13, 17, 21, 25),
            advice=FEWEST_ROWS,
        ),
    ],
    judge=judges.covering_rows,
    any_order=True,
)

functions = [
    neighbours,
    is_valid,
    candidates,
    hidden_singles,
    solve,
    count_solutions,
    minimize,
    exact_cover,
]
