from hypothesis import strategies as st
from grader import Check, Class
from grader.strategies import scripts
from .solution import Table

keys = st.integers(-20, 20)
put, get = ("__setitem__", keys, st.sampled_from("xyz")), ("__getitem__", keys)
checks = [
    Check("keeps", "Keeps what is put", draws=scripts(put, get, "__len__", "key_set"), count=40),
    Check("removes", "Removes", draws=scripts(put, ("__delitem__", keys), ("__contains__", keys)), count=40),
]
functions = [Class(Table, checks, raises=KeyError)]
