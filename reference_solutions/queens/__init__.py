"""The n queens: place n queens on an n×n board so that none attacks another."""

from .attempts import count_by_attempt, search_graph, search_nodes
from .bit_masks import count_completions, count_solutions, solve
from .board import attacks, is_solution

__all__ = [
    "attacks",
    "count_by_attempt",
    "count_completions",
    "count_solutions",
    "is_solution",
    "search_graph",
    "search_nodes",
    "solve",
]
