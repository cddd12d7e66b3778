from hypothesis import strategies as st

from grader import Check, Class, Efficiency
from grader.strategies import scripts

from .solution import Heap

items, keys = st.sampled_from("abcdefgh"), st.integers(0, 20)
push, decrease, pop = ("push", items, keys), ("decrease_key", items, keys), ("pop",)


def large(random):
    pushes = [("push", str(n), random.randrange(10**6)) for n in range(20_000)]
    decreases = [("decrease_key", str(n), -random.randrange(10**6)) for n in range(20_000)]
    return {"20,000 items": pushes + decreases + [pop] * 20_000}


checks = [
    Check("order", "Pops the least", draws=scripts(push, push, pop, max_steps=60)),
    Check("size", "Knows its items", draws=scripts(push, pop, "__len__", ("__contains__", items))),
    Check("decrease", "Lowers keys", draws=scripts(push, push, decrease, pop, max_steps=60)),
    Efficiency("large", "Is fast on 20,000 items", generate=large, seconds=2),
]
functions = [Class(Heap, checks, raises=IndexError)]
