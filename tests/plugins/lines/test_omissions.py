"""Repairs that add what the student left out, each in a classic algorithm."""

import pytest

from grader import Submission, grade, load_suite

MODEL = """
def merge(a: list[int], b: list[int]) -> list[int]:
    return sorted(a + b)

def reach(graph: list[list[int]]) -> int:
    seen = {0}
    for _ in graph:
        seen |= {other for node in seen for other in graph[node]}
    return len(seen)

def loot(houses: list[int], start: int) -> int:
    take = skip = 0
    for house in houses[start:]:
        take, skip = skip + house, max(take, skip)
    return max(take, skip)

def best_run(numbers: list[int]) -> int:
    return max(sum(numbers[i:j]) for j in range(len(numbers) + 1) for i in range(j))

def merge_sort(items: list[int]) -> list[int]:
    return sorted(items)
"""
CHECKS = """
from hypothesis import strategies as st
from grader import Check, Function
from grader.strategies import graphs
from . import solution

digits = st.lists(st.integers(0, 9), max_size=7)
inputs = {
    solution.merge: st.tuples(digits.map(sorted), digits.map(sorted)),
    solution.reach: graphs(min_nodes=1, max_nodes=6),
    solution.loot: st.tuples(digits, st.just(0)),
    solution.best_run: st.lists(st.integers(-9, 9), min_size=1, max_size=7),
    solution.merge_sort: digits,
}
functions = [Function(f, [Check("a", "A", draws=draws, count=60)]) for f, draws in inputs.items()]
"""
MERGE = """\
def merge(a, b):
    out, i, j = [], 0, 0
    while i < len(a) and j < len(b):
        if a[i] <= b[j]:
            out.append(a[i])
            i += 1
        else:
            out.append(b[j])
            j += 1
    out.extend(a[i:])
    out.extend(b[j:])
    return out
"""
REACH = """\
def reach(graph):
    seen, waiting = {0}, [0]
    while waiting:
        node = waiting.pop()
        for other in graph[node]:
            if other not in seen:
                seen.add(other)
                waiting.append(other)
    return len(seen)
"""
LOOT = """\
def loot(houses, start):
    if start >= len(houses):
        return 0
    skip = loot(houses, start + 1)
    take = houses[start] + loot(houses, start + 2)
    return max(take, skip)
"""
RUN = """\
def best_run(numbers):
    best = numbers[0]
    here = 0
    for number in numbers:
        here = max(here + number, number)
        best = max(best, here)
    return best
"""
SORT = f"""{MERGE}
def merge_sort(items):
    if len(items) <= 1:
        return items
    left, right = items[: len(items) // 2], items[len(items) // 2 :]
    left = merge_sort(left)
    right = merge_sort(right)
    return merge(left, right)
"""


@pytest.fixture(scope="module")
def classics(tmp_path_factory, write_files):
    files = {"solution.py": MODEL, "checks.py": CHECKS, "assignment.yaml": "limits: {seconds: 0.3}"}
    return load_suite(write_files(tmp_path_factory.mktemp("omissions") / "classics", files))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "source", "old", "new", "lines", "kind"),
    [
        ("merge", MERGE, "    out.extend(b[j:])\n", "", (3, 10), "step_"),
        ("merge", MERGE, "            j += 1\n", "", (8,), "step_"),
        ("merge", MERGE, " and j < len(b)", "", (3,), "missing_clause"),
        ("reach", REACH, "                waiting.append(other)\n", "", (7,), "step_"),
        ("loot", LOOT, "    if start >= len(houses):\n        return 0\n", "", (2,), "base_case"),
        ("loot", LOOT, "max(take, skip)", "take", (5, 6), "best"),
        ("loot", LOOT, "houses[start] + loot", "loot", (5,), "term"),
        ("loot", LOOT, "houses, start + 2", "houses, start + 1", (5,), "number"),
        ("best_run", RUN, "best = numbers[0]", "best = 0", (2,), "start"),
        ("best_run", RUN, "max(here + number, number)", "here + number", (5,), "best"),
        (
            "merge_sort",
            SORT,
            "left = merge_sort(left)\n    right = ",
            "merge_sort(left)\n    ",
            (18,),
            "unused",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
@pytest.mark.parametrize("file", ["classics.py", "aid.py"])
def test_it_gets_its_line(classics, failed, function, source, old, new, lines, kind, file):
    assert old in source
    files = {"classics.py": f"from aid import {function}", file: source.replace(old, new)}
    work = Submission("sample", {name: text.encode() for name, text in files.items()})
    first = failed(grade(classics, work, only=[function])).pointers[0]
    assert (first.frame.file, first.id.startswith(f"edit_{kind}")) == (file, True)
    assert first.frame.line in lines


@pytest.mark.slow
def test_a_sort_is_not_repaired_by_sorting(classics, failed):
    source = "def merge_sort(items):\n    out = [item for item in items]\n    return out"
    work = Submission("sample", {"classics.py": source.encode()})
    assert failed(grade(classics, work, only=["merge_sort"])).patch == ""


@pytest.mark.slow
def test_a_step_that_another_method_takes(written, failed):
    model = """
class Recent:
    def __init__(self):
        self.order = []
    def touch(self, key):
        if key in self.order:
            self.order.remove(key)
        self.order.append(key)
    def put(self, key):
        self.touch(key)
        del self.order[:-2]
    def has(self, key):
        if key in self.order:
            self.touch(key)
            return True
        return False
"""
    checks = """
    from hypothesis import strategies as st
    from grader import *
    from grader.strategies import scripts
    from .solution import Recent
    key = st.integers(0, 3)
    steps = scripts(("put", key), ("has", key))
    functions = [Class(Recent, [Check("a", "A", draws=steps, count=30)])]
    """
    work = model.replace("            self.touch(key)\n", "")
    check = failed(written(solution=model, checks=checks)(work))
    assert (check.pointers[0].id, check.pointers[0].frame.line) == ("edit_step_before", 14)


BAG = """
class Bag:
    def __init__(self):
        self.items = []
    def is_empty(self):
        return not self.items
    def put(self, item):
        self.items.append(item)
    def take(self):
        return -1 if self.is_empty() else self.items.pop()
    def each(self, start=0):
        if start < len(self.items):
            yield self.items[start]
            yield from self.each(start + 1)
"""


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("self.is_empty()", "self.is_empty", 10),
        ("yield from ", "", 14),
        ("def __init__(self):\n        self.items = []", "pass\n    items = []", 4),
    ],
)
def test_other_slips_in_a_class(written, failed, old, new, line):
    checks = """
    from hypothesis import strategies as st
    from grader import *
    from grader.strategies import scripts
    from .solution import Bag
    steps = scripts(("put", st.integers(0, 9)), "take", "each", max_steps=8)
    functions = [Class(Bag, [Check("a", "A", draws=steps, count=30)])]
    """
    check = failed(written(solution=BAG, checks=checks)(BAG.replace(old, new)))
    assert check.pointers[0].frame.line == line
