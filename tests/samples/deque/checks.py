from hypothesis import strategies as st
from grader import Check, Class, Ref
from grader.strategies import scripts
from .solution import Deque

n = st.integers(0, 9)
changes = ("add_first", n), ("add_last", n), "remove_last"
walks = "one = __iter__", "two = __iter__", "one.__next__", "two.__next__"
merges = ("other.add_last", n), ("extend", Ref("other")), "other.__iter__", "__iter__"
checks = [
    Check("ends", "Works at both ends", draws=scripts(*changes, "is_empty", "__iter__"), count=40),
    Check("walks", "Has separate iterators", draws=scripts(*walks, start=[("add_last", n)] * 2), count=40),
    Check("two", "Extends by another", draws=scripts(*changes, *merges, start=["other = __init__"]), count=40),
]
functions = [Class(Deque, checks, raises=IndexError)]
