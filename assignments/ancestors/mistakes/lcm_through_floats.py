"""Your common multiple is wrong once it has more than about 16 digits. Which of Python's two
divisions keeps an int exact?"""

from math import gcd


def divisible_by_all(divisors, numbers):
    multiple = 1
    for divisor in divisors:
        multiple = int(multiple * divisor / gcd(multiple, divisor))
    return [number % multiple == 0 for number in numbers]
