"""The model submission."""

from reference_solutions.sudoku import (
    candidates,
    count_solutions,
    exact_cover,
    hidden_singles,
    is_valid,
    minimize,
    neighbours,
    solve,
)

__all__ = [
    "candidates",
    "count_solutions",
    "exact_cover",
    "hidden_singles",
    "is_valid",
    "minimize",
    "neighbours",
    "solve",
]
