"""Preconditioning by the least common multiple."""

from collections.abc import Sequence
from math import lcm


def divisible_by_all(divisors: Sequence[int], numbers: Sequence[int]) -> list[bool]:
    """Say of each number whether every divisor divides it, that is, whether their lcm does.

    That takes O(divisors + numbers) arithmetic operations, not O(divisors · numbers).

    >>> divisible_by_all([4, 6], [12, 18, 0, -24])
    [True, False, True, True]
    """
    if min(divisors, default=1) < 1:
        raise ValueError(f"divisors must be positive, but one is {min(divisors)}")
    multiple = lcm(*divisors)
    return [number % multiple == 0 for number in numbers]
