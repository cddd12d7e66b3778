from hypothesis import strategies as st
from grader import Check, Class, Randomised
from grader.strategies import scripts
from .judges import any_item, every_order_alike

three = [("enqueue", n) for n in range(3)]
checks = [
    Check("items", "Gives each item once", draws=scripts(("enqueue", st.integers(0, 9)), "dequeue", "iterator"), count=30),
    Randomised("dequeues", "Dequeues fairly", examples=[three + [("dequeue",)] * 3], judge=every_order_alike, runs=2000),
    Randomised("iterates", "Iterates fairly", examples=[three + [("iterator",)]], judge=every_order_alike, runs=30_000),
]
functions = [Class("RandomisedQueue", checks, judge=any_item, raises="NoSuchElementException")]
