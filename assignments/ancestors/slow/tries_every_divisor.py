"""Tries every divisor on every number."""


def divisible_by_all(divisors, numbers):
    return [all(number % divisor == 0 for divisor in divisors) for number in numbers]
