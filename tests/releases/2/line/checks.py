"""The inputs. Each is a script: a list of steps, which are tuples of a method and its arguments."""

from hypothesis import strategies as st

from grader import Check, Class, Efficiency
from grader.strategies import scripts

from .solution import Queue

add, remove, size = ("add", st.integers(0, 9)), ("remove",), ("__len__",)


def long_script(random):
    steps = [("add", random.randrange(1000)) for _ in range(50)] + [remove] * 50
    return {"50 items added, then removed": steps}


checks = [
    Check("order", "Gives items back in order", draws=scripts(add, add, remove), count=20),
    Check("size", "Knows its size", draws=scripts(add, remove, size), count=20),
    Efficiency("large", "Is fast with 50 items", generate=long_script, seconds=2),
]
# Where the model raises IndexError, so must the student. A step that raises any other is dropped.
functions = [Class(Queue, checks, raises=IndexError)]
