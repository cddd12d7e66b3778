from hypothesis import strategies as st
from grader import Check, Class, Efficiency
from grader.strategies import scripts
from .judges import is_balanced
from .solution import AVLTree

keys = st.integers(0, 20)
ascending = [*(("insert", key) for key in range(3000)), ("__contains__", 7)]
checks = [
    Check("small", "Stays balanced", draws=scripts(("insert", keys), ("__contains__", keys)), count=60),
    Efficiency("ascending", "Is fast on ascending keys", examples=[ascending], seconds=1),
]
functions = [Class(AVLTree, checks, invariant=is_balanced)]
