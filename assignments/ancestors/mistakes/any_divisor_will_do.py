"""A number passes only if every divisor divides it. Is one enough for your code?"""


def divisible_by_all(divisors, numbers):
    return [any(number % divisor == 0 for divisor in divisors) for number in numbers]
