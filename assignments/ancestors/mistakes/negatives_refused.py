"""-12 is as much a multiple of 4 as 12 is. Do you turn a number away for being too small?"""

from math import lcm


def divisible_by_all(divisors, numbers):
    multiple = lcm(*divisors)
    return [number >= 0 and number % multiple == 0 for number in numbers]
