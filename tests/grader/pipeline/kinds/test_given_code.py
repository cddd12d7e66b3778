import pytest

from grader import InputError, load_suite

GIVEN = """
from enum import Enum
from typing import NamedTuple

class Colour(Enum):
    RED, BLACK = range(2)

class Edge(NamedTuple):
    target: "Node"
    weight: int

class Node:
    __slots__ = ("name", "colour", "edges")
    def __init__(self, name):
        self.name, self.colour, self.edges = name, Colour.RED, []
"""
COPY = """
from given import Edge, Node

def copy(node: Node, made=None) -> Node:
    made = {} if made is None else made
    if node not in made:
        made[node] = Node(node.name)
        made[node].edges = [Edge(copy(edge.target, made), edge.weight) for edge in node.edges]
    return made[node]
"""
CHECKS = """
from grader import Check, Function
from .given import Edge, Node
from .solution import copy

a, b = Node("a"), Node("b")
a.edges, b.edges = [Edge(b, 1), Edge(b, 2)], [Edge(a, 3)]
functions = [Function(copy, [Check("cycle", "Cycle", examples=[a])], reuses_nodes=False)]
"""


@pytest.fixture
def copying(written):
    return written(given=GIVEN, solution=COPY, checks=CHECKS)


def test_sharing_cycles_slots_enums_and_named_tuples_are_kept(copying):
    assert copying(COPY).score == 100


def test_a_copy_may_hold_no_given_node_and_its_call_can_be_pasted(copying):
    (check,) = copying("def copy(node): return node").checks
    assert "must be a copy" in check.message
    names = {"copy": lambda node: node}
    *building, call = check.counterexample.call.splitlines()
    exec("\n".join([GIVEN, *building]), names)
    first = eval(call, names)
    assert first.edges[0].target is first.edges[1].target
    assert first.edges[0].target.edges[0] == (first, 3)
    assert "<svg" in check.counterexample.figure.svg


def test_a_shared_node_that_is_copied_twice_is_wrong(copying):
    (check,) = copying(COPY.replace("edge.target, made", "edge.target, dict(made)")).checks
    assert check.message == "your answer at .edges[1][0] should lead back to an earlier Node"


@pytest.mark.slow
def test_the_graders_copy_wins_over_one_that_is_handed_in(graded):
    assert graded("avl_tree", "solution.py", given="class Node: pass").score == 100


@pytest.mark.proof
def test_a_fault_deep_in_a_long_list_is_shown_briefly(graded, failed):
    source = """
        import solution
        def reorder(head):
            solution.reorder(head)
            for node in list(solution.nodes_of(head))[70_000:70_001]:
                node.next = head
    """
    check = failed(graded("reorder_list", source))
    assert ".next×70,001" in check.message
    assert check.counterexample.abridged
    assert len(repr(check)) < 3_000


@pytest.mark.slow
def test_nodes_must_be_reused_where_that_is_asked(graded, failed):
    source = """
        import solution
        from given import linked
        def reorder(head):
            solution.reorder(head)
            if head:
                head.next = linked([node.value for node in solution.nodes_of(head.next)])
    """
    assert "holds a new Node" in failed(graded("reorder_list", source)).message


def test_an_attribute_that_would_not_be_sent_is_refused(written):
    checks = CHECKS.replace("functions =", "a.extra = 1\nfunctions =")
    with pytest.raises(InputError, match="no method of Node sets extra"):
        written(given=GIVEN.replace("__slots__", "_"), solution=COPY, checks=checks)


@pytest.mark.slow
def test_data_files_and_a_prelude_reach_students_and_kits(written, command, tmp_path):
    body = "def word(n: int) -> str:\n    return shout(open('words.txt').read().split()[n])"
    run = written(
        prelude="def shout(text): return text.upper()",
        given_files__words_dot_txt="one two",
        solution=f"from prelude import shout\n{body}",
        checks="from grader import *\nfrom .solution import word\n"
        "functions = [Function(word, [Check('a', 'A', examples=[0, 1])])]",
    )
    assert run(body).score == 100
    assert run("def word(n): return open('../solution.py').read()").checks[0].status == "error"
    assert command("kit", run.folder, "--out", tmp_path / "kit").returncode == 0
    assert (tmp_path / "kit/words.txt").read_text() == "one two"
    assert run(body, load_suite(tmp_path / "kit/.grader")).score == 100
    (tmp_path / "class").mkdir()
    (tmp_path / "class/sample.py").write_text(body)
    assert (
        command("grade", run.folder, "class", "--out=out", "--unconfined", cwd=tmp_path).returncode
        == 0
    )
    assert run(body, load_suite(tmp_path / "out/suite")).score == 100
