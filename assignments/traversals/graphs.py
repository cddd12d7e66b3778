"""Graphs for the correctness checks of the three searches."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise, permutations, product
from random import Random

from grader.strategies import graphs

Graph = list[list[int]]

MAX_NODES = 60
MAX_DEQUEUES = 2000

HANDOUT_GRAPH = [[3, 1], [2], [0], [4, 1], [4], [6, 2], []]


def is_quick_for_any_queue(graph: Graph) -> bool:
    """A search that marks nodes only as they leave its queue can be right, yet exponential.

    It must lose efficiency points only, so correctness checks keep to graphs that it finishes.
    """
    seen: set[int] = set()
    dequeues = 0
    for start in range(len(graph)):
        queue = deque([] if start in seen else [start])
        while queue:
            if (dequeues := dequeues + 1) > MAX_DEQUEUES:
                return False
            seen.add(node := queue.popleft())
            queue.extend(target for target in graph[node] if target not in seen)
    return True


def reachable_from_0(graph: Graph) -> Graph:
    """Add an edge from its predecessor to each node that would need a restart."""
    joined = [list(row) for row in graph]
    seen: set[int] = set()
    for start in range(len(graph)):
        if start and start not in seen:
            joined[start - 1].append(start)
        waiting = [start]
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                waiting += graph[node]
    return joined


tangles = graphs(min_nodes=1, max_nodes=8).map(reachable_from_0).filter(is_quick_for_any_queue)
islands = graphs(max_nodes=12, max_degree=2).filter(is_quick_for_any_queue)


def every_tiny_tree() -> Iterator[Graph]:
    """Each tree of up to four nodes under node 0, with its children in every order."""
    for size in range(1, 5):
        for labels in permutations(range(1, size)):
            nodes = (0, *labels)
            for parents in product(*(nodes[:index] for index in range(1, size))):
                yield _with_edges(size, list(zip(parents, labels, strict=True)))


def trees(random: Random) -> Iterator[Graph]:
    for size in range(5, 15):
        yield _with_edges(size, _tree_edges(random, size))
        yield _with_edges(size, _tree_edges(random, size))


def every_tiny_graph(*, connected: bool) -> Iterator[Graph]:
    """Up to three nodes, with up to three edges if 0 reaches them all, or else two."""
    for size in range(4):
        for count in range(4 if connected else 3):
            for edges in product(product(range(size), range(size)), repeat=count):
                if list(edges) == sorted(edges, key=lambda edge: edge[0]):
                    graph = _with_edges(size, list(edges))
                    if connected == (size > 0 and reachable_from_0(graph) == graph):
                        yield graph


def with_shortcuts(random: Random) -> Iterator[Graph]:
    """Trees with extra edges, so that nodes are seen well before their turn, and again after."""
    for _ in range(100):
        size = random.randint(4, 9)
        edges = _tree_edges(random, size) + _random_edges(random, size, random.randint(1, 2 * size))
        random.shuffle(edges)
        if is_quick_for_any_queue(graph := _with_edges(size, edges)):
            yield graph


def in_pieces(random: Random) -> Iterator[Graph]:
    for _ in range(60):
        size = random.randint(4, 14)
        yield _with_edges(size, _random_edges(random, size, random.randint(1, size + 2)))


def largest(random: Random) -> Iterator[Graph]:
    yield from filter(is_quick_for_any_queue, _extremes(random))
    for size in (17, 31, 33, 48, MAX_NODES - 1, MAX_NODES):
        for degree in (1, 2, 4):
            graph = _with_edges(size, _random_edges(random, size, size * degree))
            if is_quick_for_any_queue(graph):
                yield graph
        yield _with_stragglers(random, size)


def _extremes(random: Random) -> Iterator[Graph]:
    size = MAX_NODES
    nodes = [0, *random.sample(range(1, size), size - 1)]
    path = list(pairwise(nodes))
    yield [[] for _ in nodes]
    yield _with_edges(size, path)
    yield _with_edges(size, [*path, (nodes[-1], 0)])
    yield _with_edges(size, [(later, earlier) for earlier, later in path] + path)
    yield _with_edges(size, [(0, node) for node in reversed(nodes)] + path)
    yield _with_edges(size, [(node, node - 1) for node in range(1, size)])
    yield _with_edges(size, [(0, nodes[1])] * size + [(0, node) for node in nodes])
    yield _with_edges(size, _tree_edges(random, size))
    yield [random.sample(nodes, size) for _ in nodes]


def _with_stragglers(random: Random, size: int) -> Graph:
    """Node 0 reaches all but a few, whose numbers a small set does not hold in order."""
    left_out = {7, 8, size - 1, random.randrange(1, size)}
    reached = [node for node in range(size) if node not in left_out]
    edges = [(reached[a], reached[b]) for a, b in _tree_edges(random, len(reached))]
    return _with_edges(size, edges + [(node, random.choice(reached)) for node in sorted(left_out)])


def _tree_edges(random: Random, size: int) -> list[tuple[int, int]]:
    nodes = [0, *random.sample(range(1, size), size - 1)]
    return [(random.choice(nodes[:index]), nodes[index]) for index in range(1, size)]


def _random_edges(random: Random, size: int, count: int) -> list[tuple[int, int]]:
    return [(random.randrange(size), random.randrange(size)) for _ in range(count)]


def _with_edges(size: int, edges: list[tuple[int, int]]) -> Graph:
    graph: Graph = [[] for _ in range(size)]
    for source, target in edges:
        graph[source].append(target)
    return graph
