"""Binary trees for the checks of the six orders."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from random import Random

from hypothesis import strategies as st

from grader.strategies import binary_trees

Tree = tuple["Tree", int, "Tree"] | None

MAX_NODES = 200
# Common sentinels, two with one hash, the first that Python does not intern, and some that no
# machine word or float holds.
AWKWARD_VALUES = (0, 1, -1, -2, 257, 999, -999, 10**9, -(10**9), 2**63 + 1, -(10**30))

HANDOUT_TREE = (((None, 4, None), 2, (None, 5, None)), 1, (None, 3, (None, 6, None)))

awkward_trees = binary_trees(st.integers(-2, 2) | st.sampled_from(AWKWARD_VALUES), max_nodes=10)


def every_tree(values: Sequence[int]) -> Iterator[Tree]:
    """Each tree that has these values in in-order."""
    if not values:
        yield None
    for top, value in enumerate(values):
        for left, right in product(every_tree(values[:top]), every_tree(values[top + 1 :])):
            yield left, value, right


def every_shape() -> Iterator[Tree]:
    """Up to five nodes, with values that no order sorts."""
    for size in range(6):
        yield from every_tree((3, 1, 5, 2, 4)[:size])


def every_tiny_tree_with_repeats() -> Iterator[Tree]:
    for size, choices in ((1, (0, 1, -1)), (2, (0, 1, -1)), (3, (0, 1))):
        for values in product(choices, repeat=size):
            yield from every_tree(values)
    for size in (4, 5):
        yield from every_tree([7] * size)


def twins(random: Random) -> Iterator[Tree]:
    """Equal subtrees, which only their place in the tree tells apart."""
    for size in range(1, 9):
        twin = _grown(random.choices(AWKWARD_VALUES, k=size), random.randrange)
        yield twin, random.choice(AWKWARD_VALUES), twin
        yield (twin, 1, None), 2, (twin, 3, twin)


def largest(random: Random) -> Iterator[Tree]:
    left_sizes: list[Callable[[int], int]] = [
        lambda size: 0,  # A chain to the right.
        lambda size: size - 1,  # A chain to the left.
        lambda size: (size - 1) * (size % 2),  # A zigzag.
        lambda size: min(1, size - 1),  # A comb, with its teeth on the left.
        lambda size: max(0, size - 2),  # A comb, with its teeth on the right.
        lambda size: size // 2,
        random.randrange,
    ]
    for left_size in left_sizes:
        yield _grown(random.sample(range(-300, 301), MAX_NODES), left_size)
    yield _grown(random.choices((-1, 0, 1), k=MAX_NODES), random.randrange)
    yield _grown(range(70), left_sizes[2])  # Deep, yet short enough to recognise a mistake by.
    for size in (6, 7, 8, 9, 11, 15, 16, 31, 64, 127):
        values = random.sample(range(-300, 301), size)
        yield _grown(values, lambda size: size // 2)
        yield _grown(values, random.randrange)


def _grown(values: Sequence[int], left_size: Callable[[int], int]) -> Tree:
    if not values:
        return None
    top = left_size(len(values))
    return _grown(values[:top], left_size), values[top], _grown(values[top + 1 :], left_size)
