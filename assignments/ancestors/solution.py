"""The model submission."""

from reference_solutions.ancestors import (
    ancestor_queries,
    divisible_by_all,
    is_ancestor,
    is_left_of,
    post_marks,
    pre_marks,
)

__all__ = [
    "ancestor_queries",
    "divisible_by_all",
    "is_ancestor",
    "is_left_of",
    "post_marks",
    "pre_marks",
]
