import json

import pytest

from grader import Submission, grade, load_suite

OFF = "suggest_edits: false"


@pytest.mark.parametrize(
    ("old", "new", "fact", "line", "words"),
    [
        ("return low", "print(low)", "prints", 9, "Should it return"),
        (
            "return low",
            "if items:\n        return low",
            "falls_off",
            10,
            "without meeting a `return`",
        ),
        ("return low", "return items.sort()", "in_place", 9, "`sort` returns None"),
        ("return low", "return str(low)", "returns", 9, "type `str`"),
        ("return low", "items.append(0)\n    return low", "changes", 9, "changes the argument"),
        ("middle + 1", "middle", "endless_loop", 3, "starts with low = 0, high = 1"),
        ("return low", "return place(items, wanted)", "same_call", 9, "`place([], 0)` leads to"),
        ("return low", "return place(items, wanted - 1)", "endless_recursion", 9, "0, -1, -2"),
    ],
)
def test_a_fact_names_its_line(graded, failed, search, old, new, fact, line, words):
    check = failed(graded("place", search.replace(old, new), OFF))
    pointer = check.pointers[0]
    assert (pointer.id, pointer.frame.line, check.location.line) == (fact, line, line)
    assert words in pointer.text


@pytest.mark.parametrize("answer", ["['a']", "[[0]]", "[0] * 10**6"])
def test_a_list_with_the_wrong_contents_is_not_blamed_for_being_a_list(graded, failed, answer):
    (pointer,) = failed(graded("drain", f"def drain(items):\n    return {answer}", OFF)).pointers
    assert pointer.text == (
        "What this `return` gives, of type `list`, does not have the form that is asked for."
    )


def test_a_recursive_call_whose_result_is_dropped(graded, failed):
    source = """
    def ways(n, a=1, b=1):
        if n == 0:
            return a
        ways(n - 1, b, a + b)
    """
    (pointer,) = failed(graded("ways", source, OFF)).pointers
    assert (pointer.id, pointer.frame.line) == ("drops_result", 4)


def test_an_endless_loop_keeps_what_it_printed(graded, failed):
    check = failed(graded("ways", "def ways(n):\n    print('here')\n    while n: pass"))
    assert (check.status, check.counterexample.printed.strip()) == ("timeout", "here")


def test_the_name_that_was_meant(graded, failed, search):
    check = failed(graded("place", search.replace("return low", "return lwo")))
    assert "low" in check.message.partition("did you mean")[2]


def test_a_list_in_a_cache_has_a_line(graded, failed):
    source = "from functools import cache\n\n@cache\ndef drain(items):\n    return items"
    check = failed(graded("drain", source))
    assert "cache" in check.message
    assert check.location.line in (3, 4)


def test_a_notebooks_traceback_names_the_cell(graded, failed):
    sources = ["x = 1", "def ways(n):\n    return n // 0"]
    cells = [{"cell_type": "code", "source": text} for text in sources]
    notebook = json.dumps({"nbformat": 4, "cells": cells})
    frame = failed(graded("ways", notebook, OFF, file="lessons.ipynb")).location
    assert frame.cell == "cell 2, line 2"


def test_a_generator_is_called_one(graded, failed):
    assert "a generator" in failed(graded("drain", "def drain(items):\n    yield 1")).message


def test_a_failure_on_floats_does_not_look_like_rounding(written, failed):
    run = written(
        solution="def area(r: float) -> float: return 3 * r * r",
        checks="from hypothesis import strategies as st\nfrom grader import *\n"
        "from .solution import area\n"
        "functions = [Function(area, [Check('a', 'A', draws=st.floats(0, 100))])]",
    )
    assert failed(run("def area(r): return 6 * r")).counterexample.call == "area(1.0)"


def test_a_hint_is_given_only_for_the_calls_that_it_is_true_of():
    source = """
def solve(g):
    empty = [(r, c) for r in range(9) for c in range(9) if not g[r][c]]
    if not empty:
        return True
    r, c = empty[0]
    box = [g[r - r % 3 + i][c - c % 3 + j] for i in range(3) for j in range(3)]
    for g[r][c] in set(range(1, 10)) - {*g[r], *box, *(row[c] for row in g)}:
        if solve(g):
            return True
    g[r][c] = 0
    return False
"""
    work = Submission("sample", {"sudoku.py": source.encode()})
    checks = {c.id: c for c in grade(load_suite("sudoku"), work, only=["solve"]).checks}
    assert (checks["solve.small"].status, checks["solve.small"].diagnosis) == ("error", None)
    assert checks["solve.nine"].diagnosis.id == "solves_in_place"


def test_a_none_inside_an_answer_is_not_blamed_on_a_helper(graded, failed):
    source = """
    def drain(items):
        out = [None] * len(items)
        def visit(index):
            print(end="")
        visit(0)
        return out
    """
    assert "falls_off" not in [each.id for each in failed(graded("drain", source)).pointers]


def test_a_none_that_says_there_is_no_answer_is_not_pointed_at(failed):
    source = "def solve(n):\n    if n == 1:\n        return [0]\n    return None"
    result = grade(
        load_suite("queens"), Submission("a", {"queens.py": source.encode()}), only=["solve"]
    )
    assert failed(result).pointers == ()


def test_an_exception_that_a_class_may_raise_gets_its_line(written, failed):
    model = """
class Box:
    def __init__(self):
        self.items = []
    def put(self, item):
        self.items.append(item)
    def take(self):
        return self.items.pop()
"""
    checks = """
    from grader import *
    from .solution import Box
    steps = [("take",), ("put", 1), ("take",)]
    functions = [Class(Box, [Check("a", "A", examples=[steps])], raises=IndexError)]
    """
    work = model.replace("return self.items.pop()", "self.items[0] = self.items.pop()")
    fact = failed(written(solution=model, checks=checks)(work)).pointers[-1]
    assert (fact.text, fact.frame.line) == ("On this input, this line raises IndexError.", 8)


def test_calls_that_are_only_written_alike_are_not_the_same_call(graded, failed):
    source = "def ways(n, seen=(0,) * 9):\n    return ways(n, (*seen[:9], seen[-1] + 1))"
    (pointer,) = failed(graded("ways", source, OFF)).pointers
    assert pointer.id == "bare_recursion"
