"""The inputs on which a program is graded. Each is the text that it reads."""

from hypothesis import strategies as st

from grader import Check, Efficiency, Program


def as_input(target, numbers):
    return f"{len(numbers)} {target}\n{' '.join(map(str, numbers))}\n"


def large(random):
    spread = [random.randint(-1_000_000, 1_000_000) for _ in range(100_000)]
    return {
        "100,000 random numbers": as_input(random.randint(-9, 9), spread),
        "100,000 equal numbers": as_input(14, [7] * 100_000),
    }


# A failure on one of these is shrunk to the smallest input that shows it.
small = st.builds(as_input, st.integers(-6, 6), st.lists(st.integers(-4, 4), min_size=1))

functions = [
    Program(
        "solution.py",
        [
            Check("examples", "Solves the example", examples=["5 6\n1 5 3 3 5\n"]),
            Check("small", "Counts the pairs in short lists", draws=small, count=25),
            Efficiency(
                "large",
                "Handles 100,000 numbers in time",
                generate=large,
                advice="Count how often each number comes, and look each partner up.",
            ),
        ],
    )
]
