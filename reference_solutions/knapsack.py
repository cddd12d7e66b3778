"""The 0/1 knapsack: choose items, each at most once, for the most value within a capacity.

Backtracking can search two graphs. The *decision graph* takes or leaves item i at depth i. The
smaller *subset graph* adds any later item that fits, so it has one node for each subset that fits.
"""

from collections.abc import Iterator, Sequence

from .backtracking import explore

__all__ = [
    "best_items",
    "best_value",
    "best_value_by_decisions",
    "best_value_by_table",
    "decision_nodes",
    "subset_nodes",
]

Items = tuple[int, ...]  # Increasing indices.
Subset = tuple[Items, int]  # The items taken and the room left.
Decisions = tuple[int, Items, int]  # How many items are decided, those taken and the room left.


def best_items(values: Sequence[int], weights: Sequence[int], capacity: int) -> list[int]:
    """Find a most valuable selection by searching the subset graph: O(n) per subset that fits.

    >>> best_items([10, 40, 30, 50], [5, 4, 6, 3], 10)
    [1, 3]
    """
    _check_problem(values, weights, capacity)
    selections = (taken for taken, _ in _subset_graph(weights, capacity))
    return list(max(selections, key=lambda taken: _worth(values, taken)))


def best_value(values: Sequence[int], weights: Sequence[int], capacity: int) -> int:
    """Find the greatest value that fits: the worth of `best_items`, at the same cost.

    >>> best_value([10, 40, 30, 50], [5, 4, 6, 3], 10)
    90
    """
    return _worth(values, best_items(values, weights, capacity))


def best_value_by_decisions(values: Sequence[int], weights: Sequence[int], capacity: int) -> int:
    """Find the greatest value at the leaves of the decision graph: O(n²) per subset that fits.

    >>> best_value_by_decisions([10, 40, 30, 50], [5, 4, 6, 3], 10)
    90
    """
    _check_problem(values, weights, capacity)
    nodes = _decision_graph(weights, capacity)
    return max(_worth(values, taken) for decided, taken, _ in nodes if decided == len(weights))


def best_value_by_table(values: Sequence[int], weights: Sequence[int], capacity: int) -> int:
    """Find the greatest value by dynamic programming over the room left: O(n · capacity).

    >>> best_value_by_table([10, 40, 30, 50], [5, 4, 6, 3], 10)
    90
    """
    _check_problem(values, weights, capacity)
    best = [0] * (capacity + 1)  # For each room, the most that the items so far can give.
    for value, weight in zip(values, weights, strict=True):
        for room in reversed(range(weight, capacity + 1)):  # Downwards: no item is used twice.
            best[room] = max(best[room], value + best[room - weight])
    return best[capacity]


def decision_nodes(weights: Sequence[int], capacity: int) -> int:
    """Count the take/leave sequences of length 0 to n that fit, by visiting each: O(n) a node.

    >>> decision_nodes([5, 4, 6, 3], 10)
    23
    """
    _check_weights(weights, capacity)
    return sum(1 for _ in _decision_graph(weights, capacity))


def subset_nodes(weights: Sequence[int], capacity: int) -> int:
    """Count the subsets that fit, the empty one included, by visiting each: O(n) a node.

    >>> subset_nodes([5, 4, 6, 3], 10)
    10
    """
    _check_weights(weights, capacity)
    return sum(1 for _ in _subset_graph(weights, capacity))


def _decision_graph(weights: Sequence[int], capacity: int) -> Iterator[Decisions]:
    def decide_next(node: Decisions) -> Iterator[Decisions]:
        item, taken, room = node
        if item < len(weights):
            yield item + 1, taken, room
            if weights[item] <= room:
                yield item + 1, (*taken, item), room - weights[item]

    root: Decisions = (0, (), capacity)
    return explore(root, decide_next)


def _subset_graph(weights: Sequence[int], capacity: int) -> Iterator[Subset]:
    def add_later_item(node: Subset) -> Iterator[Subset]:
        taken, room = node
        for item in range(taken[-1] + 1 if taken else 0, len(weights)):
            if weights[item] <= room:
                yield (*taken, item), room - weights[item]

    root: Subset = ((), capacity)
    return explore(root, add_later_item)


def _worth(values: Sequence[int], items: Sequence[int]) -> int:
    return sum(values[item] for item in items)


def _check_problem(values: Sequence[int], weights: Sequence[int], capacity: int) -> None:
    if len(values) != len(weights):
        raise ValueError(f"there are {len(values)} values but {len(weights)} weights")
    if min(values, default=0) < 0:
        raise ValueError(f"values cannot be negative, but one is {min(values)}")
    _check_weights(weights, capacity)


def _check_weights(weights: Sequence[int], capacity: int) -> None:
    if min(weights, default=0) < 0:
        raise ValueError(f"weights cannot be negative, but one is {min(weights)}")
    if capacity < 0:
        raise ValueError(f"the capacity cannot be negative, but it is {capacity}")
