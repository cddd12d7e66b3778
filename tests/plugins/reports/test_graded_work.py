"""Reports of work that the engine really graded."""

import json

import pytest
from click import unstyle

from grader import grade, load_suite, student_view, submission_from

ASSIGNMENT = {
    "solution.py": """
        def total(items: list[int]) -> int:
            return sum(items)

        def first(items: list[int]) -> int:
            return items[0]
    """,
    "checks.py": """
        from grader import Check, Function
        from .solution import first, total

        shown = Check("shown", "Shown", sweep=[[1], [1, 2], [3, 2, 2]])
        hidden = Check("hidden", "Hidden", sweep=[[5, 4]], hidden=True)
        functions = [Function(total, [shown, hidden]), Function(first, [hidden])]
    """,
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory, write_files):
    suite = load_suite(write_files(tmp_path_factory.mktemp("reports") / "sums", ASSIGNMENT))
    return lambda text, file="sums.py": grade(suite, submission_from("s", {file: text.encode()}))


def test_a_file_that_does_not_parse_is_one_problem(graded, render):
    result = student_view(graded("def total(items)\n    return 0\n"))
    assert render("html", result).count('id="problem') == 1
    assert "hidden" not in unstyle(render("text", result))


def test_a_missing_function_is_not_told_again_for_its_hidden_check(graded, render):
    text = unstyle(render("text", student_view(graded("def first(items):\n    return items[0]\n"))))
    assert (text.count("MISSING"), text.count("hidden")) == (1, 0)


def test_a_notebooks_line_is_named_by_its_cell(graded, render):
    cells = ["import math", "def total(items):\n    print(sum(items))"]
    notebook = {"nbformat": 4, "cells": [{"cell_type": "code", "source": c} for c in cells]}
    result = student_view(graded(json.dumps(notebook), "sums.ipynb"))
    assert "sums.ipynb, cell 2, line 2" in render("text", result)
    assert "sums.ipynb, cell 2, line 2" in render("html", result)


@pytest.mark.parametrize(
    ("body", "is_flagged"),
    [("raise NotImplementedError", True), ("pass  # Your code here.", True), ("return 0", False)],
)
def test_an_untouched_starter_is_flagged(graded, publish, body, is_flagged):
    stubs = (f'def {name}(items):\n    """Do it."""\n    {body}\n' for name in ("total", "first"))
    page = (publish(graded("\n".join(stubs))) / "index.html").read_text("utf-8")
    assert ("Handed in the starter" in page) == is_flagged
