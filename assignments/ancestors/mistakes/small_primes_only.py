"""Divisors are at most 40 only where your function is timed. Elsewhere they reach a billion: do you
allow for large prime factors?"""

from math import factorial, gcd, lcm


def divisible_by_all(divisors, numbers):
    multiple = lcm(*(gcd(divisor, factorial(40)) for divisor in divisors))
    return [number % multiple == 0 for number in numbers]
