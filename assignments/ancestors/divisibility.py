"""Divisors and numbers for the correctness checks of `divisible_by_all`."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import lcm, prod
from random import Random

from hypothesis import strategies as st

Division = tuple[list[int], list[int]]

MAX_DIVISORS = 8
MAX_DIVISOR = 10**9
MAX_NUMBER = 10**1000 - 1

SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 37, 41, 43, 101)
LARGE_PRIMES = (1009, 31607, 65537, 1_000_003, 999_999_883, 999_999_893, 999_999_929, 999_999_937)


def every_small_case() -> Iterator[Division]:
    for size in (1, 2):
        for divisors in product(range(2, 7), repeat=size):
            for number in sorted({*divisors, lcm(*divisors), prod(divisors), sum(divisors)}):
                yield list(divisors), [number]
            yield list(divisors), list(range(1, 32))


def every_edge_case() -> Iterator[Division]:
    all_divisors: list[list[int]] = [[], [1], [2], [1, 1], [2, 2], [1, 3], [3, 1], [2, 3], [4, 6]]
    all_numbers: list[list[int]] = [[], [0], [1], [-1], [-2], [-12], [6, 6], [12, 0, -7, 12, -6, 5]]
    return product(all_divisors, all_numbers)


def _near_multiple(divisors: list[int], picks: list[tuple[int, int]]) -> Division:
    """Each number is a multiple of all the divisors but, perhaps, one."""
    return divisors, [times * lcm(*divisors[:out], *divisors[out + 1 :]) for out, times in picks]


near_multiples = st.builds(
    _near_multiple,
    st.lists(st.integers(1, 60), max_size=MAX_DIVISORS),
    st.lists(st.tuples(st.integers(0, MAX_DIVISORS), st.integers(-5, 5)), min_size=1, max_size=6),
)


def shared_factors(random: Random) -> Iterator[Division]:
    """The product, and the product over any one common factor, are not the least multiple."""
    pools = [(2, 4, 8, 16, 32, 3, 9, 27), (6, 10, 15, 12, 18, 20, 45, 49), range(1, 131)]
    for size, pool in product(range(2, MAX_DIVISORS + 1), pools):
        for divisors in (random.sample(pool, size), random.choices(pool, k=size)):
            yield divisors, _near_misses(random, divisors)
    for divisors in map(list, combinations((4, 6, 9, 10, 15), 3)):
        yield divisors, _near_misses(random, divisors)
    for size in range(1, MAX_DIVISORS + 1):  # No divisor follows from the others.
        divisors = [6 * prime for prime in random.sample(SMALL_PRIMES, size)]
        yield divisors, _near_misses(random, divisors)


def huge(random: Random) -> Iterator[Division]:
    """Past what a float, and then a machine word, holds exactly."""
    common = random.randrange(10**4, 31607)
    all_divisors = [
        [3],
        [7, 6],
        [MAX_DIVISOR],
        [MAX_DIVISOR, MAX_DIVISOR - 1],
        [MAX_DIVISOR, 2**29, 5**12, 3**18, 7**10, 1],
        [31607**2, 2 * 31607, 65537 * 1009, 1009],
        list(LARGE_PRIMES),
        [common * random.randrange(10**4, 31607) for _ in range(MAX_DIVISORS)],
        [MAX_DIVISOR - below for below in range(MAX_DIVISORS)],
        *([random.randint(10**8, MAX_DIVISOR) for _ in range(size)] for size in (2, 3, 5)),
    ]
    for divisors in all_divisors:
        multiple = lcm(*divisors)
        yield divisors, _near_misses(random, divisors)
        for digits in (18, 40):
            large = multiple * (random.randrange(10 ** (digits - 1), 10**digits) | 1)
            yield divisors, [large, large + 1, -large, large + multiple // max(divisors), 1 - large]
    for divisors in all_divisors[1::5]:
        largest = MAX_NUMBER - MAX_NUMBER % lcm(*divisors)
        yield divisors, [largest, largest - 1, -largest, MAX_NUMBER]


def _near_misses(random: Random, divisors: Sequence[int]) -> list[int]:
    """The least common multiple, and numbers that lack just one divisor or one prime of it."""
    multiple = lcm(*divisors)
    numbers = {multiple, -multiple, 7 * multiple, multiple + 1, multiple - 1, max(divisors), 0}
    numbers |= {lcm(*divisors[:out], *divisors[out + 1 :]) for out in range(len(divisors))}
    numbers |= {multiple // p for p in SMALL_PRIMES + LARGE_PRIMES if multiple % p == 0}
    return random.sample(sorted(numbers), len(numbers))
