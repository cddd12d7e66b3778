from hypothesis import strategies as st
from grader import Check, Class, Randomised
from grader.strategies import scripts
from .judges import any_item, every_order_alike
from .solution import RandomisedQueue

three = [("enqueue", 0), ("enqueue", 1), ("enqueue", 2), *[("dequeue",)] * 3]
checks = [
    Check("items", "Gives each item once", draws=scripts(("enqueue", st.integers(0, 9)), "dequeue"), count=40),
    Randomised("fair", "Gives every order alike", examples=[three], judge=every_order_alike, runs=3000),
]
functions = [Class(RandomisedQueue, checks, judge=any_item, raises=IndexError)]
