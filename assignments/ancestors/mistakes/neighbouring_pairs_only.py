"""Your common multiple forgets the earlier divisors. Do you combine each divisor with the one
before it, or with the result so far?"""

from itertools import pairwise
from math import lcm


def divisible_by_all(divisors, numbers):
    multiple = max(divisors, default=1)
    for before, divisor in pairwise(divisors):
        multiple = lcm(before, divisor)
    return [number % multiple == 0 for number in numbers]
