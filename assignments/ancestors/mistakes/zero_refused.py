"""0 is a multiple of every divisor: 0 = 0 × d. Do you treat it as a special case?"""

from math import lcm


def divisible_by_all(divisors, numbers):
    multiple = lcm(*divisors)
    return [number != 0 and number % multiple == 0 for number in numbers]
