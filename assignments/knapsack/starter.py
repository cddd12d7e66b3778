"""The 0/1 knapsack. Item i is worth values[i] and weighs weights[i]; the handout has the rest."""


def best_value(values: list[int], weights: list[int], capacity: int) -> int:
    """Return the greatest total value of items whose total weight is at most the capacity.

    >>> best_value([10, 40, 30, 50], [5, 4, 6, 3], 10)
    90
    """
    raise NotImplementedError


def best_items(values: list[int], weights: list[int], capacity: int) -> list[int]:
    """Return the indices of any selection that fits and has the greatest value, in any order.

    >>> sorted(best_items([10, 40, 30, 50], [5, 4, 6, 3], 10))
    [1, 3]
    """
    raise NotImplementedError


def decision_nodes(weights: list[int], capacity: int) -> int:
    """Count the take/leave sequences of length 0 to n whose taken items fit.

    >>> decision_nodes([2, 3, 4], 5)
    12
    """
    raise NotImplementedError


def subset_nodes(weights: list[int], capacity: int) -> int:
    """Count the subsets of the items that fit, the empty one included.

    >>> subset_nodes([2, 3, 4], 5)
    5
    """
    raise NotImplementedError
