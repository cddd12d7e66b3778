"""To fail, a number needs a divisor that does not divide it. Is there one when the list is
empty?"""

from math import lcm


def divisible_by_all(divisors, numbers):
    multiple = lcm(*divisors)
    return [bool(divisors) and number % multiple == 0 for number in numbers]
