"""Graphs for the efficiency checks.

Quadratic work done in C, such as copying or shifting a list, stands out only at the full size.
Those graphs do not depend on the seed, so that each is stored and searched once.
"""

from random import Random

from .graphs import Graph

MAX_NODES = 100_000
MAX_EDGES = 300_000
MAX_DEPTH = 50_000


def deep(random: Random) -> dict[str, Graph]:
    return {
        "a path 50,000 deep, with a dead end beside each step": _comb(),
        "100 layers of 4 nodes, each with edges to all of the next": _layers(random, 100, 4),
    }


def star(_: Random) -> dict[str, Graph]:
    """A long queue, on which `pop(0)` shows."""
    return {"one node with edges to 99,999 others": _star(repeats=0)}


def star_with_repeats(_: Random) -> dict[str, Graph]:
    """A long list of neighbours, on which rescanning it or shifting it shows."""
    repeats = MAX_EDGES - (MAX_NODES - 1)
    return {"one node with 300,000 edges to 99,999 others": _star(repeats)}


def scattered(random: Random) -> dict[str, Graph]:
    return {
        "100,000 nodes and no edges": [[] for _ in range(MAX_NODES)],
        "3,000 nodes with up to 6 random edges each": [
            random.choices(range(3000), k=random.randint(0, 6)) for _ in range(3000)
        ],
    }


def _comb() -> Graph:
    """The dead end comes first, so that growing the first neighbour's result saves nothing."""
    size = 2 * MAX_DEPTH - 1
    return [[] if node % 2 or node == size - 1 else [node + 1, node + 2] for node in range(size)]


def _layers(random: Random, count: int, width: int) -> Graph:
    """Exponentially many shortest paths, for a search that queues a node once for each."""
    following = [range(width * layer, width * (layer + 1)) for layer in range(1, count)]
    graph = [random.sample(layer, width) for layer in following for _ in range(width)]
    return graph + [[] for _ in range(width)]


def _star(repeats: int) -> Graph:
    hub = [*range(MAX_NODES - 1, 0, -1), *[1] * repeats]
    return [hub, *([] for _ in range(MAX_NODES - 1))]
