"""You ask whether the number divides the common multiple. Which of the two should be a multiple of
the other?"""

from math import lcm


def divisible_by_all(divisors, numbers):
    multiple = lcm(*divisors)
    return [number == 0 or multiple % number == 0 for number in numbers]
