"""Ways to visit every node of a binary tree or a graph, each in linear time."""

from .binary_trees import in_order, in_order_rl, post_order, post_order_rl, pre_order, pre_order_rl
from .graphs import (
    bfs_order,
    dfs_order,
    dfs_order_recursive,
    dfs_post_order,
    dfs_post_order_recursive,
)

__all__ = [
    "bfs_order",
    "dfs_order",
    "dfs_order_recursive",
    "dfs_post_order",
    "dfs_post_order_recursive",
    "in_order",
    "in_order_rl",
    "post_order",
    "post_order_rl",
    "pre_order",
    "pre_order_rl",
]
