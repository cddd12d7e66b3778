from hypothesis import strategies as st
from grader import Check, Class, Efficiency
from grader.strategies import scripts
from .judges import any_representative
from .solution import UnionFind

items, start = st.integers(0, 5), [("__init__", st.integers(1, 6))]
union, find = ("union", items, items), ("find", items)
chain = [("__init__", 9000), *(("union", 0, n) for n in range(9000)), *[("find", 0)] * 9000]
checks = [
    Check("find", "Finds a set", draws=scripts(union, find, find, find, start=start)),
    Check("count", "Counts the sets", draws=scripts(union, "count", start=start)),
    Efficiency("chain", "Keeps its trees low", examples=[chain], seconds=0.5),
]
functions = [Class(UnionFind, checks, judge=any_representative)]
