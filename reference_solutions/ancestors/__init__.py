"""Preconditioning: prepare the data once, so that each of many questions is cheap."""

from .divisibility import divisible_by_all
from .marks import ancestor_queries, is_ancestor, is_left_of, post_marks, pre_marks

__all__ = [
    "ancestor_queries",
    "divisible_by_all",
    "is_ancestor",
    "is_left_of",
    "post_marks",
    "pre_marks",
]
