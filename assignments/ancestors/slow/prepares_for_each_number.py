"""Drops the repeated divisors, but does so again for each number."""

from math import lcm


def divisible_by_all(divisors, numbers):
    return [number % lcm(*set(divisors)) == 0 for number in numbers]
