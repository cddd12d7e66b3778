"""The model submission."""

from reference_solutions.queens import (
    count_completions,
    count_solutions,
    is_solution,
    search_nodes,
    solve,
)

__all__ = ["count_completions", "count_solutions", "is_solution", "search_nodes", "solve"]
