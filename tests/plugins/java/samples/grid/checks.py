from hypothesis import strategies as st
from grader import Check, Class
from grader.strategies import scripts

start, n, beyond = [("__init__", 3)], st.integers(0, 2), st.integers(0, 3)
flow = scripts(("open", n, n), ("isFull", n, n), "percolates", start=start)
land = scripts(("add", beyond, beyond), "count", ("joins", n, n, n, n), start=start)
functions = [
    Class("Percolation", [Check("flow", "Lets water down", draws=flow)]),
    Class("Islands", [Check("land", "Counts islands", draws=land)], raises="IllegalArgumentException"),
]
