"""`/` gives a float, which keeps about 16 digits, and these numbers have up to 1,000. How can you
test for a multiple with ints alone?"""

from math import lcm


def divisible_by_all(divisors, numbers):
    multiple = lcm(*divisors)
    return [(number / multiple).is_integer() for number in numbers]
