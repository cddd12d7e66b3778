"""12 is divisible by both 4 and 6, but not by their product. What happens to a factor that two
divisors share?"""

from math import prod


def divisible_by_all(divisors, numbers):
    multiple = prod(set(divisors))
    return [number % multiple == 0 for number in numbers]
