from hypothesis import strategies as st

from grader import Check, Function

from .solution import best_value

items = st.lists(st.tuples(st.integers(0, 50), st.integers(1, 20)), max_size=10)
knapsacks = st.tuples(items, st.integers(0, 60)).map(
    lambda drawn: ([v for v, _ in drawn[0]], [w for _, w in drawn[0]], drawn[1])
)
# 50 draws for each of the two seeds make 100 inputs.
checks = [Check(f"set_{n}", f"Solves set {n}", draws=knapsacks, count=50) for n in range(1, 6)]
functions = [Function(best_value, checks)]
