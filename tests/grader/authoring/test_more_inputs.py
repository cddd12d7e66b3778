import re

import pytest

from grader import Oracle, Ref
from grader._authoring.audit.examples import example_of

CLAMP = "def clamp(n: int) -> int:\n    return 0 if n > 5 else n\n"
FUNCTION = """
from hypothesis import strategies as st
from grader import Check, Function
from .solution import clamp
functions = [Function(clamp, [Check("a", "A", examples=[1, 9, EXAMPLES], %s)])]
"""
COUNTER = """
class Counter:
    def __init__(self): self.n = 0
    def add(self): self.n = min(self.n + 1, 4)
    def count(self): return self.n
"""
CLASS = """
from grader import Check, Class
from grader.strategies import scripts
from .solution import Counter
examples = [[("count",), ("add",), ("count",)], EXAMPLES]
check = Check("a", "A", examples=examples, draws=scripts("add", "count"), count=1)
functions = [Class(Counter, [check])]
"""


@pytest.fixture
def mutate(tmp_path, write_files, command):
    def run(model, checks, examples="", right=None):
        files = {"solution.py": model, "checks.py": checks.replace("EXAMPLES", examples)}
        folder = write_files(tmp_path / "task", files | {"right.py": right or model})
        return command("audit", folder, "--mutate", folder / "right.py")

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "checks", "smallest"),
    [
        (CLAMP, FUNCTION % "draws=st.integers(0, 9), count=1", "5,"),
        (CLAMP, FUNCTION % "generate=lambda r: {'one': r.choice([1, 1, 1, 6, 5])}", "6,"),
        (COUNTER, CLASS, f"{[('add',)] * 4 + [('count',)]},"),
    ],
    ids=["draws", "generate", "scripts"],
)
def test_an_input_that_catches_a_survivor_can_be_pasted(mutate, model, checks, smallest):
    done = mutate(model, checks)
    offered = re.findall(r"Add this to the examples of \w+\.a:\n +(.*)", done.stdout)
    assert (done.returncode, done.stdout.count("PROBLEM")) == (1, len(offered))
    assert smallest in offered
    again = mutate(model, checks, " ".join(offered))
    assert (again.returncode, "\n0 of " in again.stdout) == (0, True), again.stdout


@pytest.mark.slow
def test_a_survivor_is_not_blamed_for_what_the_unchanged_solution_gets_wrong(mutate):
    right = "def clamp(n):\n    return n if n < 3 else 0"
    done = mutate(CLAMP, FUNCTION % "draws=st.sampled_from([1, 0, 5, 7]), count=1", right=right)
    assert done.returncode == 0
    assert "gets full marks, and survives 2 more inputs" in done.stdout


class Node:
    def __init__(self, value, next):
        self.value, self.next = value, next


def test_any_input_is_written_as_an_author_would_give_it():
    assert (
        example_of([[("extend", Ref("other")), ("pop",)]]) == "[('extend', Ref('other')), ('pop',)]"
    )
    assert example_of([3, Oracle("is_less", 2, budget=1)]) == "(3, Oracle(is_less, 2, budget=1))"
    assert example_of([Node(1, Node(2, None))]) == "Node(1, Node(2, None))"
    assert eval(example_of([[*range(10_000)]])) == [*range(10_000)]
    ring = Node(1, Node(2, None))
    ring.next.next = ring
    head, count = eval(example_of([ring, 2]))
    assert (head.next.value, head.next.next, count) == (2, head, 2)
