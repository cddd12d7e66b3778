"""The inputs. Each is a tuple of arguments, and the model supplies its answer."""

from itertools import product

from hypothesis import strategies as st

from grader import Check, Efficiency, Function

from .judges import adds_up
from .solution import find_pair

# A sweep is every tiny input, so its first failure is the smallest there is.
tiny = [
    (list(numbers), target)
    for size in range(4)
    for numbers in product(range(3), repeat=size)
    for target in range(5)
]

# A strategy is drawn at random, and shrinks a failure. Narrow ranges make repeats and hits common.
longer = st.tuples(st.lists(st.integers(-9, 9), max_size=12), st.integers(-18, 18))


def large(random):
    evens = random.sample(range(0, 10**9, 2), 300)
    return {
        "300 numbers with no such pair": (evens, 1),
        "300 numbers that end with the pair": ([*evens, 3], evens[-1] + 3),
    }


functions = [
    Function(
        find_pair,
        [
            Check("tiny", "Solves every list of up to three small numbers", sweep=tiny),
            Check("longer", "Solves longer lists, with negative numbers", draws=longer, count=20),
            Efficiency("large", "Is fast on 300 numbers", generate=large, seconds=2),
        ],
        judge=adds_up,
    ),
]
