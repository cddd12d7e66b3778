from hypothesis import strategies as st
from grader import Check, Class
from grader.strategies import scripts
from .solution import Cache

keys, start = st.integers(0, 3), [("__init__", st.integers(1, 3))]
put, get = ("__setitem__", keys, st.integers(0, 9)), ("__getitem__", keys)
checks = [
    Check("evicts", "Evicts the least recent", draws=scripts(put, get, start=start, min_steps=150, max_steps=200), count=12),
    Check("size", "Keeps to its capacity", draws=scripts(put, "__len__", start=start), count=30),
]
functions = [Class(Cache, checks, raises=KeyError)]
