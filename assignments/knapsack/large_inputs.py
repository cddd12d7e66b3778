"""Knapsacks for the efficiency checks: many items and huge numbers, but few subsets that fit."""

from random import Random

from .inputs import Knapsack

HUGE = 10**12
MAX_SUBSETS = 20_000
# No total of values, and no place in a table, can be taken for the weight of three of these items.
NO_TWO_FIT: Knapsack = [7, 8, 9, 11], [13, 17, 19, 23], 25


def thirty_items(random: Random) -> dict[str, Knapsack]:
    return {
        "30 items, a few of which fit together": _unrelated(random, 30, subsets=1000),
        "32 items, each worth about its weight": _exact_fit(random, 32, subsets=1000),
    }


def forty_items(random: Random) -> dict[str, Knapsack]:
    return {
        "40 items, with nearly 20,000 subsets that fit": _unrelated(random, 40, MAX_SUBSETS),
        "40 items of almost equal value": _near_ties(random, 40, subsets=1500),
        "38 items, each worth about its weight": _exact_fit(random, 38, subsets=1500),
        "35 items, of which the ten lightest fit together": _many_light(random),
    }


def only_pairs_fit(size: int, random: Random) -> Knapsack:
    """The capacity stays the same, so that only the number of items grows."""
    capacity = 100
    weights = [random.randint(capacity // 3 + 1, capacity // 2) for _ in range(size)]
    return [random.randint(1, capacity) for _ in weights], weights, capacity


def _unrelated(random: Random, size: int, subsets: int) -> Knapsack:
    weights, capacity = _weights_and_capacity(random, size, subsets)
    return [random.randint(1, HUGE) for _ in weights], weights, capacity


def _near_ties(random: Random, size: int, subsets: int) -> Knapsack:
    """Rounded values cannot tell the best selection from the next best."""
    weights, capacity = _weights_and_capacity(random, size, subsets)
    values = [HUGE - below for below in random.sample(range(size), size)]
    return values, weights, capacity


def _exact_fit(random: Random, size: int, subsets: int) -> Knapsack:
    """One selection fills the knapsack. Rounded weights lose it, or admit one that is 1 over."""
    weights, capacity = _weights_and_capacity(random, size - 2, subsets)
    first, second = sorted(weights)[-2:]
    weights += [capacity - first, capacity - second + 1]
    random.shuffle(weights)
    return weights.copy(), weights, capacity


def _many_light(random: Random) -> Knapsack:
    """The best selection is long, and one of its items weighs nothing."""
    light = [0] + [random.randint(HUGE // 20, HUGE // 10) for _ in range(9)]
    heavy = [HUGE - random.randint(0, HUGE // 10) for _ in range(25)]
    items = [(random.randint(HUGE // 4, HUGE), weight) for weight in light + heavy]
    random.shuffle(items)
    return [value for value, _ in items], [weight for _, weight in items], HUGE - HUGE // 100


def _weights_and_capacity(random: Random, size: int, subsets: int) -> tuple[list[int], int]:
    """Every item fits alone, so that setting the heavy ones aside does not shrink the problem."""
    weights = [random.randint(HUGE // 10, HUGE * 2 // 5) for _ in range(size)]
    lightest_totals = [0]
    for weight in weights:
        lightest_totals += [total + weight for total in lightest_totals]
        lightest_totals = sorted(lightest_totals)[: subsets + 1]
    return weights, min(lightest_totals[-1] - 1, HUGE)
