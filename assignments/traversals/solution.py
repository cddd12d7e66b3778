"""The model submission."""

from reference_solutions.traversals import (
    bfs_order,
    dfs_order,
    dfs_post_order,
    in_order,
    in_order_rl,
    post_order,
    post_order_rl,
    pre_order,
    pre_order_rl,
)

__all__ = [
    "bfs_order",
    "dfs_order",
    "dfs_post_order",
    "in_order",
    "in_order_rl",
    "post_order",
    "post_order_rl",
    "pre_order",
    "pre_order_rl",
]
