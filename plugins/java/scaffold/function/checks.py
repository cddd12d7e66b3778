"""The inputs. Each is a tuple of arguments, and a list becomes an array or a List."""

from hypothesis import strategies as st

from grader import Check, Efficiency, Function

small = st.tuples(st.lists(st.integers(-5, 5), max_size=8), st.integers(-10, 10))


def large(random):
    return {"300,000 numbers": ([random.randrange(100_000) for _ in range(300_000)], 100_000)}


checks = [
    Check("small", "Counts the pairs among a few numbers", draws=small),
    Efficiency(
        "large",
        "Is fast with 300,000 numbers",
        generate=large,
        seconds=1,
        advice="Count each number's partners without looking at all the others.",
    ),
]
functions = [Function("countPairs", checks)]
