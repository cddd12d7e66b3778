"""Inputs for the efficiency checks.

Those at the full size do not depend on the seed, so that each is stored and answered once.
"""

from functools import cache
from math import lcm
from random import Random

from .divisibility import Division
from .trees import Batch, from_parents

MAX_NODES = 100_000
MAX_DEPTH = 50_000
MAX_DIVISORS = MAX_NUMBERS = 50_000
MAX_DIVISOR = 40


def deep(_: Random) -> dict[str, Batch]:
    return {"100,000 queries on a tree of 100,000 nodes, 50,000 deep": _largest_comb()}


@cache
def _largest_comb() -> Batch:
    return comb(MAX_NODES, Random(0))


def comb(size: int, random: Random) -> Batch:
    """A query for each node. Leaves come first, so growing the first child's result saves nothing.

    Each u is far above its v, or is the leaf beside such a node. Few queries share either end, so
    neither a climb, nor a search, nor a memory of them is short.
    """
    parents = [(place - 1) // 2 * 2 for place in range(1, size - 1)] + [0]
    labels, half = random.sample(range(size), size), size // 2
    upper, lower = (random.choices(part, k=size) for part in (labels[:half], labels[half:]))
    queries = list(zip(upper, lower, strict=True))
    queries[::10] = [(v, u) for u, v in queries[::10]]
    return *from_parents(parents, labels), queries


def wide(random: Random) -> dict[str, Batch]:
    return {
        "1,000 queries on a root with 49,999 children": star(50_000, 1000),
        "3,000 queries on a bushy tree of 3,000 nodes": _bush(random, 3000),
    }


def many_divisions(random: Random) -> dict[str, Division]:
    return {
        "50,000 divisors and 50,000 numbers": divisions(Random(0), MAX_DIVISORS, MAX_NUMBERS),
        "1,000 divisors and 1,000 numbers": divisions(random, 1000, 1000),
    }


def star(size: int, count: int) -> Batch:
    """A long list of children, on which rescanning it or copying the stack shows."""
    root = size - 1
    children, _ = from_parents([0] * root, range(size)[::-1])
    return children, root, [(root if v % 3 else v + 1, v) for v in range(count)]


def _bush(random: Random, size: int) -> Batch:
    labels = random.sample(range(size), size)
    tree = from_parents([random.randrange(place) for place in range(1, size)], labels)
    return *tree, [(random.choice(labels[:6]), random.choice(labels)) for _ in range(size)]


def divisions(random: Random, divisor_count: int, number_count: int) -> Division:
    """The numbers differ, and most pass. Some fail only on a divisor that is listed just once."""
    rare = (37, 32, 29)
    common = [divisor for divisor in range(1, MAX_DIVISOR + 1) if divisor not in rare]
    divisors = random.choices(common, k=divisor_count)
    divisors[0], divisors[divisor_count // 2], divisors[-1] = rare
    multiple = lcm(*divisors)
    steps = [multiple] * 12 + [-multiple] * 4 + [multiple // prime for prime in (37, 2, 29, 3)]
    return divisors, [times * random.choice(steps) for times in range(number_count)]
