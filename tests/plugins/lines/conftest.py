import textwrap

import pytest

from grader import Submission, grade, load_suite

MODEL = """
def place(items: list[int], wanted: int) -> int:
    return sum(item < wanted for item in items)

def drain(items: list[int]) -> list[int]:
    return list(items)

def ways(n: int) -> int:
    a, b = 1, 1
    for _ in range(n):
        a, b = b, a + b
    return a
"""
CHECKS = """
from hypothesis import strategies as st
from grader import Check, Efficiency, Function
from .solution import drain, place, ways

numbers = st.integers(0, 9)
queue = lambda size, random: list(range(size))
functions = [
    Function(place, [
        Check("small", "Small", draws=st.tuples(st.lists(numbers).map(sorted), numbers)),
        Check("secret", "Secret", examples=[([770, 777], 777)], hidden=True),
    ], keeps_arguments=True),
    Function(drain, [
        Check("small", "Small", draws=st.lists(numbers)),
        Efficiency("long", "Long", examples=[[1] * 200_000], family=queue, seconds=0.4,
                   advice="Use a deque."),
    ]),
    Function(ways, [
        Check("small", "Small", examples=list(range(3, 12))),
        Efficiency("large", "Large", examples=[80], family=lambda n, _: n, sizes=(8, 12, 16, 20),
                   seconds=0.2),
    ]),
]
"""


@pytest.fixture(scope="session")
def lessons(tmp_path_factory, write_files):
    files = {"solution.py": MODEL, "checks.py": CHECKS, "assignment.yaml": "limits: {seconds: 0.3}"}
    return write_files(tmp_path_factory.mktemp("feedback") / "lessons", files)


@pytest.fixture
def graded(lessons, tmp_path):
    """Grade one function, under a course file with the given keys."""

    def run(function, source, course="", suite=None, file="lessons.py"):
        (tmp_path / "course.yaml").write_text(f"extends: {lessons}\n{course}")
        work = Submission("sample", {file: textwrap.dedent(source).lstrip("\n").encode()})
        return grade(suite or load_suite(tmp_path / "course.yaml"), work, only=[function])

    return run


@pytest.fixture(scope="session")
def search():
    """A right solution to `place`."""
    return """\
def place(items, wanted):
    low, high = 0, len(items)
    while low < high:
        middle = (low + high) // 2
        if items[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low
"""
