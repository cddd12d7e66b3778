"""Knight's tours: paths that visit every square of a board once, by knight's moves.

A tour is *closed* if its last square is a move from its first.
"""

from .blocks import closed_tour, large_tour
from .board import is_closed_tour, is_tour, knight_graph, moves
from .counting import count_all_tours, count_closed_tours, count_tours
from .existence import has_closed_tour, has_tour
from .neural import neural_tour
from .parberry import parberry_tour
from .search import all_tours, find_tour
from .verse import numbered_tour, read_along, self_reading_tours
from .warnsdorff import squirrel_cull_walk, warnsdorff_choices, warnsdorff_on_graph, warnsdorff_walk

__all__ = [
    "all_tours",
    "closed_tour",
    "count_all_tours",
    "count_closed_tours",
    "count_tours",
    "find_tour",
    "has_closed_tour",
    "has_tour",
    "is_closed_tour",
    "is_tour",
    "knight_graph",
    "large_tour",
    "moves",
    "neural_tour",
    "numbered_tour",
    "parberry_tour",
    "read_along",
    "self_reading_tours",
    "squirrel_cull_walk",
    "warnsdorff_choices",
    "warnsdorff_on_graph",
    "warnsdorff_walk",
]
