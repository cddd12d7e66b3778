from hypothesis import strategies as st
from grader import Check, Efficiency, Function
from .given import linked
from .solution import reorder

checks = [
    Check("empty", "Copes with no nodes", examples=[None]),
    Check("small", "Reorders short lists", draws=st.lists(st.integers(0, 9), min_size=1).map(linked), count=40),
    Efficiency("long", "Is fast on 100,000 nodes", examples=[linked(range(100_000))], seconds=6),
]
functions = [Function(reorder, checks, in_place="head", reuses_nodes=True)]
