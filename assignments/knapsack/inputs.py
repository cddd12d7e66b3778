"""Knapsacks for the correctness checks. Only `with_zero_weights` and its strategy weigh 0."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random

from hypothesis import strategies as st

Knapsack = tuple[list[int], list[int], int]  # Values, weights and capacity.

MAX_ITEMS = 12
MAX_VALUE = 1000
MAX_WEIGHT = 300
MAX_CAPACITY = 1000

EXTREMES: list[Knapsack] = [
    ([MAX_VALUE] * MAX_ITEMS, [1] * MAX_ITEMS, MAX_CAPACITY),
    ([MAX_VALUE] * MAX_ITEMS, [83] * MAX_ITEMS, 83 * MAX_ITEMS - 1),
    ([MAX_VALUE] * MAX_ITEMS, [MAX_WEIGHT] * MAX_ITEMS, MAX_CAPACITY),
    ([MAX_VALUE] * MAX_ITEMS, [MAX_WEIGHT] * MAX_ITEMS, MAX_WEIGHT - 1),
    ([1] * 11 + [MAX_VALUE], [1] * 11 + [MAX_WEIGHT], MAX_WEIGHT),
    ([MAX_VALUE] + [1] * 11, [MAX_WEIGHT] + [1] * 11, MAX_WEIGHT),
    ([MAX_VALUE] + [91] * 11, [MAX_WEIGHT] + [28] * 11, 28 * 11),
    ([1, 1, 1, 1], [MAX_WEIGHT] * 3 + [100], MAX_CAPACITY),
    ([1, 1, 1, 1], [MAX_WEIGHT] * 3 + [101], MAX_CAPACITY),
    ([0] * MAX_ITEMS, [*range(1, 13)], 20),
]


def every_knapsack(
    sizes: Iterable[int], values: Sequence[int], weights: Sequence[int]
) -> Iterator[Knapsack]:
    """Every list of such items, with each capacity from 1 to their total weight."""
    for size in sizes:
        for worth, load in product(product(values, repeat=size), product(weights, repeat=size)):
            for capacity in range(1, sum(load) + 1):
                yield list(worth), list(load), capacity


def edge_cases() -> Iterator[Knapsack]:
    """Up to three items that may be worthless, with no room, too little, or more than enough."""
    for size in range(4):
        for worth, load in product(product((0, 2), repeat=size), product((2, 3), repeat=size)):
            for capacity in (0, 1, 2, sum(load), sum(load) + 1):
                yield list(worth), list(load), capacity
    yield [], [], MAX_CAPACITY
    yield [MAX_VALUE], [MAX_WEIGHT], MAX_WEIGHT
    yield [MAX_VALUE] * 5, [1] * 5, 0


def tiny_with_zero_weights() -> Iterator[Knapsack]:
    for size in (1, 2, 3):
        for worth, load in product(product((0, 1, 2), repeat=size), product(range(3), repeat=size)):
            if 0 in load and (size < 3 or 0 not in worth):
                for capacity in range(sum(load) + 1):
                    yield list(worth), list(load), capacity


def close_calls(random: Random) -> list[Knapsack]:
    """Middling knapsacks, many with ties, on which a shortcut or a faulty bound goes wrong."""
    return [
        _knapsack(random, random.randint(4, 8), heaviest=random.choice((3, 6, 12, 40, MAX_WEIGHT)))
        for _ in range(400)
    ]


def largest(random: Random) -> list[Knapsack]:
    knapsacks = [
        _knapsack(random, size, heaviest)
        for size in (9, 10, 11, 12, 12)
        for heaviest in (4, 20, 60, 150, MAX_WEIGHT, MAX_WEIGHT, MAX_WEIGHT, MAX_WEIGHT)
    ]
    # Round weights fill the largest capacity exactly, in many ways.
    for size in (6, 7, 8, 8, 9, 9, 10, MAX_ITEMS):
        weights = [random.choice((100, 200, 250, MAX_WEIGHT)) for _ in range(size)]
        knapsacks.append((_values(random, weights), weights, MAX_CAPACITY))
    return knapsacks


def with_zero_weights(random: Random) -> list[Knapsack]:
    knapsacks = [([MAX_VALUE] * MAX_ITEMS, [0] * MAX_ITEMS, 0)]
    for size in [*range(3, 8)] * 20 + [10, 11, MAX_ITEMS, MAX_ITEMS]:
        values, weights, capacity = _knapsack(random, size, random.choice((3, 12, MAX_WEIGHT)))
        for item in random.sample(range(size), random.randint(1, size // 2)):
            weights[item] = 0
            values[item] = random.choice((0, 1, values[item]))
        knapsacks.append((values, weights, min(capacity, sum(weights))))
    return knapsacks


def knapsacks(*, most: int, lightest: int = 1) -> st.SearchStrategy[Knapsack]:
    """Small and large numbers alike, and a capacity at or next to the weight of some subset."""
    value = st.integers(0, 5) | st.integers(0, MAX_VALUE)
    weight = st.integers(lightest, 4) | st.integers(lightest, MAX_WEIGHT)
    return _packed(st.lists(st.tuples(value, weight, st.booleans()), max_size=most))


@st.composite
def _packed(draw: st.DrawFn, lists: st.SearchStrategy[list[tuple[int, int, bool]]]) -> Knapsack:
    items = draw(lists)
    room = sum(weight for _, weight, counted in items if counted) + draw(st.integers(-1, 1))
    return [item[0] for item in items], [item[1] for item in items], _clamp(room, MAX_CAPACITY)


def without_values(knapsack: Knapsack) -> tuple[list[int], int]:
    return knapsack[1:]


def _knapsack(random: Random, size: int, heaviest: int) -> Knapsack:
    lightest = random.choice((1, 1 + heaviest // 3))
    weights = [random.randint(lightest, heaviest) for _ in range(size)]
    some = random.sample(weights, random.randint(2, size - 1))
    capacity = sum(some) + random.choice((-1, 0, 0, 1, random.randint(0, heaviest) // 2))
    return _values(random, weights), weights, _clamp(capacity, MAX_CAPACITY)


def _values(random: Random, weights: list[int]) -> list[int]:
    """Values that follow the weights leave little to choose between selections."""
    rate, bonus, noise = random.choice(
        [(0, 0, MAX_VALUE), (0, 0, 4), (0, MAX_VALUE - 3, 3), (1, 0, 0), (1, 0, 3), (3, 10, 2)]
    )
    return [rate * weight + bonus + random.randint(0, noise) for weight in weights]


def _clamp(number: int, most: int) -> int:
    return max(0, min(number, most))
