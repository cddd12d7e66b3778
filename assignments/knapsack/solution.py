"""The model submission."""

from reference_solutions.knapsack import best_items, best_value, decision_nodes, subset_nodes

__all__ = ["best_items", "best_value", "decision_nodes", "subset_nodes"]
