from grader import Check, Function, Oracle
from .judges import is_at_most
from .solution import guess


def game(most, secret):
    return most, Oracle(is_at_most, secret, budget=(most - 1).bit_length())


checks = [
    Check("small", "Guesses small numbers", sweep=[game(n, k + 1) for n in range(1, 9) for k in range(n)]),
    Check("large", "Guesses large ones", generate=lambda r: [game(2**30, r.randint(1, 2**30)) for _ in range(20)]),
]
functions = [Function(guess, checks)]
