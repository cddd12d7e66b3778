"""A small assignment on lists, and a way to hand in variations on its right solution."""

import msgspec
import pytest

from grader import grade, load_suite, submission_from

MODEL = """\
def total(numbers: list[int]) -> int:
    return 0 if not numbers else numbers[0] + total(numbers[1:])

def ordered(numbers: list[int]) -> list[int]:
    return [n for n in range(-9, 999) for m in numbers if m == n]

def zeros(numbers: list[int]) -> list[int]:
    return [index for index, number in enumerate(numbers) if number == 0]

def is_empty(numbers: list[int]) -> bool:
    return not numbers
"""
JUDGES = """\
from grader import Wrong

def same_places(case, answer):
    if len(answer) != len(case.answer) or set(answer) != set(case.answer):
        raise Wrong("those are not the places of the zeros")
"""
CHECKS = """\
from itertools import product
from grader import Check, Function
from . import judges, solution

lists = [list(each) for size in range(4) for each in product(range(3), repeat=size)]
small = Check("small", "Small lists", sweep=lists)
long = Check("long", "A long list", examples=[list(range(300))])
secret = Check("secret", "A secret list", examples=[[777, 778]], hidden=True)
tenths = [Check(f"n{n}", f"{n} items", examples=[[0] * n]) for n in range(30)]
functions = [
    Function(solution.total, [small, secret]),
    Function(solution.ordered, [small, long]),
    Function(solution.zeros, [small], judge=judges.same_places),
    Function(solution.is_empty, tenths),
]
"""
SETTINGS = """\
title: Lists
points: {total: 40, ordered: 30, zeros: 27, is_empty: 3}
limits: {seconds: 0.5, load_seconds: 0.2}
"""


@pytest.fixture(scope="session")
def model():
    return MODEL


@pytest.fixture(scope="session")
def lists_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("untidy") / "lists"
    folder.mkdir()
    files = {"solution.py": MODEL, "judges.py": JUDGES, "checks.py": CHECKS}
    for name, text in {**files, "assignment.yaml": SETTINGS}.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="session")
def hand_in(lists_folder):
    """Grade files by name, or text added after the model. Keywords go into a course's file."""

    def graded(work, **settings):
        course = lists_folder.with_name("course.yaml")
        course.write_bytes(msgspec.json.encode({"extends": str(lists_folder), **settings}))
        files = {"lists.py": MODEL + work} if isinstance(work, str) else work
        contents = {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}
        return grade(load_suite(course), submission_from("ana", contents))

    return graded


@pytest.fixture(scope="session")
def failure():
    """The first failed check of a result in which just one function lost points."""

    def only_failure(result):
        failed = [check for check in result.checks if check.status != "passed"]
        assert len({check.function for check in failed}) == 1
        return failed[0]

    return only_failure
