"""A failure can be repeated at home, or else its message says why it may not be."""

from pathlib import Path

import pytest

from grader import grade, load_suite, submission_from

MAZE = Path(__file__).parents[3] / "examples" / "maze"


@pytest.mark.slow
def test_a_call_with_an_oracle_can_be_pasted():
    source = "def a_star(maze):\n    asked.append(maze.neighbours(maze.start))\nasked = []\n"
    result = grade(load_suite(MAZE), submission_from("s", {"maze.py": source.encode()}))
    names = {}
    exec((MAZE / "given.py").read_text() + source + result.checks[0].counterexample.call, names)
    assert len(names["asked"]) == 1


@pytest.mark.parametrize(
    ("answer", "is_cause"),
    [
        ("list(set(words))", True),
        ("sorted(set(words))[:1]", False),
        ("list(set(words)) * 2", False),
    ],
)
def test_a_sets_order_is_named_only_where_it_is_the_cause(answer, is_cause, written):
    run = written(
        solution="def unique(words: list[str]) -> list[str]:\n    return [*dict.fromkeys(words)]",
        checks="""
            from grader import Check, Function
            from .solution import unique
            functions = [Function(unique, [Check("a", "A", examples=[["a", "b"], ["b", "a"]])])]
        """,
    )
    check = run(f"def unique(words): return {answer}").checks[0]
    assert (check.status, "order of a set" in check.message) == ("wrong", is_cause)


def test_so_it_is_for_a_program(run_program, package):
    files = {"1.in": "a b", "1.ans": "a b", "2.in": "b a", "2.ans": "b a"}
    task = package({f"data/sample/{name}": text for name, text in files.items()})
    check = run_program({"a.py": "print(*set(input().split()))"}, task).checks[0]
    assert "order of a set" in check.message
