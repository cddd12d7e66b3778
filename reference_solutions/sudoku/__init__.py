"""Sudoku of any size that has boxes: 4×4, 6×6 (boxes of 2×3), 9×9, 12×12, 16×16 and so on.

A grid is N lists of N ints, where 0 is an empty cell. No function changes its arguments.
"""

from .backtracking import count_placements, solve_fewest_candidates, solve_plain
from .clues import fewest_clues, puzzles_with_clues
from .colouring import colour_graph, colouring_graph, solve_by_colouring
from .counting import count_bands, count_grids
from .cover import algorithm_x, exact_cover
from .generator import generate_puzzle, minimize, random_grid
from .grid import box_shape, is_valid, neighbours, parse_grid
from .latin import latin_to_sudoku, sudoku_to_latin
from .links import dancing_links
from .singles import candidates, fill_singles, hidden_singles, naked_singles
from .solver import another_solution, count_solutions, cover_matrix, solutions, solve
from .symmetry import cell_permutations, count_classes_by_burnside, count_symmetries, grid_classes
from .uniqueness import (
    has_enough_digits,
    unavoidable_rectangles,
    unavoidable_sets,
    unique_rectangle_eliminations,
)

__all__ = [
    "algorithm_x",
    "another_solution",
    "box_shape",
    "candidates",
    "cell_permutations",
    "colour_graph",
    "colouring_graph",
    "count_bands",
    "count_classes_by_burnside",
    "count_grids",
    "count_placements",
    "count_solutions",
    "count_symmetries",
    "cover_matrix",
    "dancing_links",
    "exact_cover",
    "fewest_clues",
    "fill_singles",
    "generate_puzzle",
    "grid_classes",
    "has_enough_digits",
    "hidden_singles",
    "is_valid",
    "latin_to_sudoku",
    "minimize",
    "naked_singles",
    "neighbours",
    "parse_grid",
    "puzzles_with_clues",
    "random_grid",
    "solutions",
    "solve",
    "solve_by_colouring",
    "solve_fewest_candidates",
    "solve_plain",
    "sudoku_to_latin",
    "unavoidable_rectangles",
    "unavoidable_sets",
    "unique_rectangle_eliminations",
]
