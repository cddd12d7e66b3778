"""Sudoku of any size that has boxes: 4×4, 6×6 (boxes of 2×3), 9×9, 12×12, 16×16 and so on.

A grid is N lists of N ints, where 0 is an empty cell. No function changes its arguments.
"""

from .backtracking import count_placements, solve_fewest_candidates, solve_plain
from .cover import algorithm_x, exact_cover
from .generator import generate_puzzle, minimize, random_grid
from .grid import box_shape, is_valid, neighbours, parse_grid
from .singles import candidates, fill_singles, hidden_singles, naked_singles
from .solver import another_solution, count_solutions, cover_matrix, solutions, solve

__all__ = [
    "algorithm_x",
    "another_solution",
    "box_shape",
    "candidates",
    "count_placements",
    "count_solutions",
    "cover_matrix",
    "exact_cover",
    "fill_singles",
    "generate_puzzle",
    "hidden_singles",
    "is_valid",
    "minimize",
    "naked_singles",
    "neighbours",
    "parse_grid",
    "random_grid",
    "solutions",
    "solve",
    "solve_fewest_candidates",
    "solve_plain",
]
