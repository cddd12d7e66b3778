"""A worker serves again after a failure only if that can make no difference."""

import pytest

from grader import Submission, grade, load_suite

CHECKS = """
from grader import Check, Function
from .solution import same
functions = [Function(same, [Check("a", "A", examples=[1]), Check("b", "B", examples=[2], {})])]
"""


@pytest.fixture(scope="module")
def answers(tmp_path_factory, write_files):
    def suite(option):
        files = {"solution.py": "def same(n): return n", "checks.py": CHECKS.format(option)}
        return load_suite(write_files(tmp_path_factory.mktemp("same") / "same", files))

    suites = {False: suite(""), True: suite("hidden=True")}

    def run(source, hidden=False):
        files = {"same.py": source.encode(), "helper.py": b"seen = []"}
        result = grade(suites[hidden], Submission("sample", files, main="same.py"))
        return [check.counterexample.got for check in result.checks]

    return run


TELLS_ITS_WORKER = """
import os
from math import inf
STEPS = ((1, 2), (2, 1))
def same(n, depth=0): return os.getpid()
"""


def test_code_that_keeps_nothing_needs_one_worker(answers):
    assert len({*answers(TELLS_ITS_WORKER)}) == 1


def test_a_worker_that_has_seen_hidden_cases_serves_no_others(answers):
    assert len({*answers(TELLS_ITS_WORKER, hidden=True)}) == 2


@pytest.mark.parametrize(
    "source",
    [
        "seen = []\ndef same(n): seen.append(n); return -len(seen)",
        "seen = ([],)\ndef same(n): seen[0].append(n); return -len(seen[0])",
        "def same(n, seen=[]): seen.append(n); return -len(seen)",
        "def same(n, *, seen={}): seen[object()] = n; return -len(seen)",
        "calls = 0\ndef same(n):\n    global calls\n    calls -= 1\n    return calls",
        "def same(n):\n    global k\n    k = globals().get('k', 0) - 1\n    return k",
        "def same(n): same.calls = getattr(same, 'calls', 0) - 1; return same.calls",
        "class Box: calls = 0\ndef same(n): Box.calls -= 1; return Box.calls",
        "from itertools import count\ncalls = count(1)\ndef same(n): return -next(calls)",
        "from collections import deque\nq = deque()\ndef same(n): q.append(n); return -len(q)",
        "def make(s): return lambda n: s.append(n) or -len(s)\nsame = make([])",
        "def same(n):\n    from helper import seen\n    seen.append(n)\n    return -len(seen)",
    ],
)
def test_code_that_keeps_something_starts_afresh_after_a_failure(answers, source):
    assert answers(source) == ["-1", "-1"]
