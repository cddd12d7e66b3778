"""The product divided by the greatest common divisor is the least common multiple of two numbers,
but not of three. Try it on 2, 4 and 3."""

from math import gcd, prod


def divisible_by_all(divisors, numbers):
    multiple = prod(divisors) // gcd(*divisors) if len(divisors) > 1 else prod(divisors)
    return [number % multiple == 0 for number in numbers]
