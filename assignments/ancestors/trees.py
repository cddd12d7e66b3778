"""Trees, and questions about them, for the correctness checks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product
from random import Random

from hypothesis import strategies as st

from grader.strategies import rooted_trees

from .solution import post_marks, pre_marks

Tree = tuple[list[list[int]], int]
Pair = tuple[int, int]
Batch = tuple[list[list[int]], int, list[Pair]]
Question = tuple[list[int], list[int], int, int]

MAX_NODES = 60

HANDOUT_TREE: Tree = ([[], [5, 3], [1, 4], [], [0], []], 2)


def from_parents(parents: Sequence[int], labels: Sequence[int]) -> Tree:
    """The node at place i + 1 is the next child of the one at place `parents[i]`."""
    children: list[list[int]] = [[] for _ in labels]
    for place, parent in enumerate(parents, start=1):
        children[labels[parent]].append(labels[place])
    return children, labels[0]


def every_shape(most: int) -> Iterator[Tree]:
    """Each tree of up to `most` nodes, numbered level by level from the root 0."""
    for size in range(1, most + 1):
        for parents in _level_orders(size):
            yield from_parents(parents, range(size))


def every_labelling(most: int) -> Iterator[Tree]:
    for size in range(1, most + 1):
        for parents, labels in product(_level_orders(size), permutations(range(size))):
            yield from_parents(parents, labels)


def medium(random: Random) -> Iterator[Tree]:
    for size in range(5, 15):
        yield _shuffled(random, [random.randrange(place) for place in range(1, size)])


def largest(random: Random) -> Iterator[Tree]:
    places = range(1, MAX_NODES)
    shapes = [
        [place - 1 for place in places],  # A chain.
        [0 for _ in places],  # A star.
        [(place - 1) // 2 for place in places],  # A balanced binary tree.
        [max(0, place - 2) for place in places],  # Two chains.
        [min(place - 1, 30) for place in places],  # A broom.
        [(place - 1) // 2 * 2 for place in places],  # A comb, with its teeth on the left.
        [max(0, (place - 1) // 2 * 2 - 1) for place in places],  # And on the right.
    ]
    for size in (17, 33, 48, MAX_NODES - 1, MAX_NODES):
        shapes.append([random.randrange(place) for place in range(1, size)])
        shapes.append([random.randrange(max(0, place - 4), place) for place in range(1, size)])
    for parents in shapes:
        yield _shuffled(random, parents)
    yield from_parents(shapes[0], range(MAX_NODES))
    yield from_parents(shapes[2], range(MAX_NODES)[::-1])


def every_pair(tree: Tree) -> list[Pair]:
    return list(product(range(len(tree[0])), range(len(tree[0]))))


def telling_pairs(random: Random, tree: Tree, count: int) -> list[Pair]:
    """Pairs at the ends of the numbering and of both orders, neighbours in them, and any others."""
    nodes = range(len(tree[0]))
    by_pre, by_post = (
        sorted(nodes, key=marks(*tree).__getitem__) for marks in (pre_marks, post_marks)
    )
    pairs = [(by_pre[0], by_pre[-1]), (by_pre[0], by_post[0]), (by_post[0], by_pre[-1])]
    pairs += [(0, nodes[-1]), (by_pre[-1], by_pre[-1])]
    for _ in range(count):
        place = random.randrange(1, len(nodes))
        pairs += [(order[place - 1], order[place]) for order in (by_pre, by_post)]
        pairs.append((random.choice(nodes), random.choice(nodes)))
    return pairs + [(v, u) for u, v in pairs]


def with_every_pair(trees: Iterable[Tree]) -> Iterator[Batch]:
    return ((*tree, every_pair(tree)) for tree in trees)


def with_telling_pairs(random: Random, trees: Iterable[Tree], count: int) -> Iterator[Batch]:
    return ((*tree, telling_pairs(random, tree, count)) for tree in trees)


def largest_batches(random: Random) -> Iterator[Batch]:
    yield from with_telling_pairs(random, largest(random), 15)
    parents = [random.randrange(max(0, place - 6), place) for place in range(1, MAX_NODES)]
    star = [0] * 24  # Enough children for their positions to share digits.
    yield from with_every_pair([_shuffled(random, parents), _shuffled(random, star)])


def odd_batches(random: Random) -> Iterator[Batch]:
    """No queries, one query, and repeated ones in no order."""
    yield [[]], 0, []
    for tree in medium(random):
        for count in (0, 1, 2, len(tree[0]), 30):
            yield *tree, random.choices(random.sample(every_pair(tree), 8), k=count)


def one_at_a_time(batches: Iterable[Batch]) -> Iterator[Question]:
    """Ask each query from the tree's marks alone."""
    for children, root, queries in batches:
        pre, post = pre_marks(children, root), post_marks(children, root)
        for u, v in queries:
            yield pre, post, u, v


def batches(*, min_queries: int = 0, max_queries: int) -> st.SearchStrategy[Batch]:
    def within(tree: Tree, pairs: list[Pair]) -> Batch:
        size = len(tree[0])
        return *tree, [(u % size, v % size) for u, v in pairs]

    nodes = st.integers(0, 9)
    pairs = st.lists(st.tuples(nodes, nodes), min_size=min_queries, max_size=max_queries)
    return st.builds(within, rooted_trees(max_nodes=10), pairs)


questions = batches(min_queries=1, max_queries=1).map(lambda batch: next(one_at_a_time([batch])))


def _level_orders(size: int) -> Iterator[tuple[int, ...]]:
    for parents in product(*map(range, range(1, size))):
        if list(parents) == sorted(parents):
            yield parents


def _shuffled(random: Random, parents: Sequence[int]) -> Tree:
    size = len(parents) + 1
    return from_parents(parents, random.sample(range(size), size))
