"""The list of divisors can be empty. From what value could you start, that changes nothing when it
is combined with a divisor?"""

from functools import reduce
from math import lcm


def divisible_by_all(divisors, numbers):
    multiple = reduce(lcm, divisors)
    return [number % multiple == 0 for number in numbers]
