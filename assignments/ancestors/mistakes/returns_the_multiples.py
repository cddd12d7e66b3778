"""The answer has a yes or a no for each number, in its place. Do you return the numbers that pass
instead?"""

from math import lcm


def divisible_by_all(divisors, numbers):
    multiple = lcm(*divisors)
    return [number for number in numbers if number % multiple == 0]
