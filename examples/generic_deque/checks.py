from hypothesis import strategies as st

from grader import Check, Class, Efficiency
from grader.strategies import scripts


def changes(items):
    return ("addFirst", items), ("addLast", items), "removeFirst", "removeLast"


def long_script(random):
    adds = [(random.choice(["addFirst", "addLast"]), n) for n in range(200_000)]
    return {"200,000 items": [*adds, *[("removeFirst",), ("removeLast",)] * 100_000]}


numbers, words = st.integers(0, 9), st.text("ab", max_size=3)
two = [("addLast", numbers), ("addFirst", numbers), "one = iterator", "other = iterator"]
walks = scripts("one.next", "one.hasNext", "other.next", start=two, max_steps=6)
lists = scripts(*changes(numbers), "iterator")
nulls = scripts(("addFirst", None), ("addLast", None), ("addLast", numbers), "size", max_steps=4)

checks = [
    Check("ends", "Works at both ends", draws=scripts(*changes(numbers), "size", "isEmpty")),
    Check("strings", "Holds strings too", draws=scripts(*changes(words)), count=20),
    Check("iterators", "Iterates from first to last", draws=lists | walks),
    Check("misuse", "Refuses null", draws=nulls, count=20),
    Efficiency("large", "Is fast with 200,000 items", generate=long_script, seconds=1),
]
functions = [Class("Deque", checks, raises=("NoSuchElementException", "IllegalArgumentException"))]
