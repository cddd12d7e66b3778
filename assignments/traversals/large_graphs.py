"""Graphs for the efficiency checks.

Quadratic work done in C, such as copying or shifting a list, stands out only at the full size.
Those graphs do not depend on the seed, so that each is stored and searched once. Their empty rows
are one shared list, which is quick to make; students get copies that share nothing.
"""

from random import Random

from .graphs import Graph

MAX_NODES = 100_000
MAX_EDGES = 300_000
MAX_DEPTH = 50_000


def comb(depth: int = MAX_DEPTH) -> Graph:
    """The dead end comes first, so that growing the first neighbour's result saves nothing."""
    graph = isolated(2 * depth - 1)
    graph[:-1:2] = [[node + 1, node + 2] for node in range(0, len(graph) - 1, 2)]
    return graph


def star(size: int = MAX_NODES, edges: int = MAX_EDGES) -> Graph:
    """Node 0 leads to all the others, and spends any edges left over on repeats."""
    leaves = range(size - 1, 0, -1)
    return [[*leaves, *[1] * (edges - len(leaves))], *isolated(len(leaves))]


def isolated(size: int) -> Graph:
    return [[]] * size


def ladder(size: int) -> Graph:
    """Layers of two nodes. Each layer doubles the number of shortest paths."""
    return [[node // 2 * 2 + 2, node // 2 * 2 + 3] for node in range(size - 2)] + isolated(2)


def layered(random: Random) -> dict[str, Graph]:
    """Exponentially many shortest paths, for a search that queues a node once for each."""
    following = [range(4 * layer, 4 * layer + 4) for layer in range(1, 100)]
    graph = [random.sample(layer, 4) for layer in following for _ in range(4)]
    return {"100 layers of 4 nodes, each with edges to all of the next": graph + isolated(4)}


def sparse(random: Random) -> dict[str, Graph]:
    graph = [random.choices(range(3000), k=random.randint(0, 6)) for _ in range(3000)]
    return {"3,000 nodes with up to 6 random edges each": graph}
