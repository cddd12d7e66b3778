"""The inputs. Each is a script: a list of steps, which are tuples of a method and its arguments."""

from hypothesis import strategies as st

from grader import Check, Class, Efficiency
from grader.strategies import scripts

add, remove, size = ("add", st.integers(0, 9)), ("remove",), ("size",)


def long_script(random):
    steps = [("add", random.randrange(1000)) for _ in range(200_000)] + [remove] * 200_000
    return {"200,000 items added, then removed": steps}


checks = [
    Check("order", "Gives items back in order", draws=scripts(add, add, remove)),
    Check("size", "Knows its size", draws=scripts(add, remove, size)),
    Efficiency(
        "large",
        "Is fast with 200,000 items",
        generate=long_script,
        seconds=1,
        advice="Take an item without moving or copying all the others.",
    ),
]
# Where the model throws this, so must the student. A step that throws anything else is dropped.
functions = [Class("Fifo", checks, raises="NoSuchElementException")]
