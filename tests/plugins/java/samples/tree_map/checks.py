from hypothesis import strategies as st
from grader import Check, Class
from grader.strategies import scripts

def uses(keys):
    return scripts(("put", keys, st.integers(0, 9)), ("get", keys), ("delete", keys), ("floor", keys), "min", "keys")

checks = [
    Check("numbers", "Maps numbers", draws=uses(st.integers(0, 20) | st.just(2**40))),
    Check("words", "Maps words", draws=uses(st.text("abñ", max_size=2)), count=30),
]
functions = [Class("SearchTree", checks, raises="NoSuchElementException")]
