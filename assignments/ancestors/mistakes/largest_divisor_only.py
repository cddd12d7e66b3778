"""A multiple of the largest divisor need not be a multiple of the others. Which number's multiples
are exactly the ones that you want?"""


def divisible_by_all(divisors, numbers):
    multiple = max(divisors, default=1)
    return [number % multiple == 0 for number in numbers]
