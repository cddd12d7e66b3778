"""Values of every shape reach Java and come back, and are written as Java that compiles."""

import pytest

pytestmark = pytest.mark.proof

# The model returns its argument. Each has a Java type, and what the generated starter declares.
VALUES = {
    "text": (["", 'a"\\\n', "ñ😀"], "String", "String"),
    "letter": (["a", "'"], "char", "String"),
    "fraction": ([0.1, 1e300, float("inf"), -0.0], "double", "double"),
    "huge": ([10**30, -(10**700), 3], "java.math.BigInteger", "BigInteger"),
    "maybe": ([[None, 1], [2]], "List<Integer>", "Integer[]"),
    "pairs": ([[(1, 2), (3, 4)], []], "int[][]", "int[][]"),
    "rows": ([[[1], [2**40]]], "List<List<Long>>", "long[][]"),
    "squares": ([{(0, 1), (2, 3)}], "Set<List<Integer>>", "Set<List<Integer>>"),
    "index": ([{"a": [1, 2], "b": []}], "TreeMap<String, int[]>", "Map<String, List<Integer>>"),
    "generic": ([["b", "a"]], "T[]", "String[]"),
    "mixed": ([(1, "a", True)], "Object[]", "List<Object>"),
}
NODE = "public class Node { int value; Node next; Node(int value) { this.value = value; } }"
REVERSE = """
public class Chain {
    static Node reverse(Node head) {
        Node done = null;
        for (Node rest; head != null; head = rest) {
            rest = head.next;
            head.next = done;
            done = head;
        }
        return done;
    }
}
"""


@pytest.fixture(scope="module")
def echoes(tmp_path_factory, write_files):
    inputs = {name: values for name, (values, _, _) in VALUES.items()}
    files = {
        "assignment.yaml": "languages: [java]",
        "solution.py": "".join(f"def {name}(value): return value\n" for name in VALUES),
        "checks.py": f"""
            from math import inf
            from grader import Check, Function
            from . import solution
            functions = [
                Function(getattr(solution, name), [Check("same", "Same", examples=values)])
                for name, values in {inputs!r}.items()
            ]
        """,
    }
    return write_files(tmp_path_factory.mktemp("values") / "echoes", files)


def echoing(body):
    methods = (
        f"static <T> {t} {name}({t} value) {{ {body} }}\n" for name, (_, t, _) in VALUES.items()
    )
    return {"Echoes.java": f"import java.util.*;\npublic class Echoes {{\n{''.join(methods)}}}"}


def test_each_comes_back_as_it_went(run, echoes):
    result = run(echoing("return value;"), echoes)
    assert [check.message for check in result.checks if check.status != "passed"] == []


def test_each_call_compiles_when_pasted(run, echoes, paste):
    checks = run(echoing("throw new Error();"), echoes).checks
    calls = "\n".join(check.counterexample.call for check in checks)
    assert paste(calls, echoing("return value;")).returncode == 0


def test_starters_take_their_types_from_the_cases(command, echoes):
    handout = command("show", echoes).stdout
    assert [
        name for name, (_, _, t) in VALUES.items() if f" {name}({t} value)" not in handout
    ] == []


@pytest.fixture(scope="module")
def chain(tmp_path_factory, write_files):
    files = {
        "assignment.yaml": "languages: [java]",
        "given.py": """
            class Node:
                def __init__(self, value, next=None):
                    self.value, self.next = value, next
        """,
        "given_files/Node.java": NODE,
        "solution/Chain.java": REVERSE,
        "checks.py": """
            from functools import reduce
            from grader import Check, Function
            from .given import Node

            link = lambda rest, value: Node(value, rest)
            chains = [reduce(link, range(size), None) for size in (0, 1, 2, 3, 9000)]
            checks = [Check("all", "Reverses", examples=chains)]
            functions = [Function("reverse", checks, reuses_nodes=True)]
        """,
    }
    return write_files(tmp_path_factory.mktemp("values") / "chain", files)


def test_objects_of_a_given_class_cross_with_their_links(run, chain):
    files = {"Chain.java": f"package mine;{REVERSE}", "Node.java": f"package mine; {NODE}"}
    assert run(files, chain).score == 100


@pytest.mark.parametrize("source", [f"package mine;{REVERSE}", REVERSE + NODE[len("public") :]])
def test_a_given_class_may_be_left_out_or_pasted_in(run, chain, source):
    assert run({"Chain.java": source}, chain).score == 100


def test_they_are_built_in_a_pasted_call(run, chain, failed, paste):
    files = {
        "Chain.java": REVERSE.replace("head.next = done;", "head.next = null;"),
        "Node.java": NODE,
    }
    check = failed(run(files, chain))
    assert check.counterexample.call.endswith("Chain.reverse(n1);")
    assert paste(check.counterexample.call, files).returncode == 0


def test_copies_are_told_from_the_given_objects(run, chain, failed):
    copying = REVERSE.replace("head.next = done;", "head = new Node(head.value); head.next = done;")
    assert "holds a new Node" in failed(run({"Chain.java": copying}, chain)).message


def test_an_invariant_looks_at_a_field(run, command, tmp_path, write_files, failed):
    source = """
        import java.util.*;
        public class Sorted {
            private List<Integer> items = new ArrayList<>();
            public void add(int item) {
                assert item != 2;
                items.add(item);
                Collections.sort(items);
            }
        }
    """
    files = {
        "assignment.yaml": "languages: [java]",
        "solution.java": source,
        "judges.py": """
            from grader import Wrong
            def in_order(items):
                if items != sorted(items):
                    raise Wrong(f"{items} is out of order")
        """,
        "checks.py": """
            from grader import Check, Class
            from .judges import in_order
            adds = Check("adds", "Adds", examples=[[("add", 3), ("add", 2), ("add", 1)]])
            functions = [Class("Sorted", [adds], invariant=in_order)]
        """,
    }
    folder = write_files(tmp_path / "ordered", files)
    check = failed(run({"Sorted.java": source.replace("Collections.sort(items);", "")}, folder))
    assert check.message == "after the last step, [3, 1] is out of order"
    command("kit", folder, "--out", tmp_path / "kit")
    assert "    private List<Integer> items;\n" in (tmp_path / "kit/Sorted.java").read_text()
