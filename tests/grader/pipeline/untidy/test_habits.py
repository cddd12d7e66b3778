"""What learners' files do besides defining functions. The right solution takes lines 1 to 11."""

import io
import json
import zipfile

import pytest


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("n = int(input('n? '))", "asks for input"),
        ("n = __import__('sys').stdin.readline()", "asks for input"),
        ("for line in __import__('sys').stdin: pass", "asks for input"),
        ("n = open(0).read().split()[0]", "raises"),
        (
            "while True:\n    try: n = int(input())\n    except Exception: continue",
            "asks for input",
        ),
        ("assert total([1]) == 2", "raises AssertionError"),
        ("data = open('data.txt').read()", "opens data.txt, but"),
        ("n = int(__import__('sys').argv[1])", "raises IndexError"),
        ("exit()", "ends the program"),
        ("__import__('os')._exit(0)", "ends the program"),
        ("while True: pass", "runs too long"),
        ("while True: print('x' * 100)", "runs too long"),
        ("import pygame", "needs pygame, which is not available"),
        ("import numpy as np, math", "needs numpy, which is not available"),
    ],
)
def test_a_statement_that_does_not_work_is_skipped(hand_in, statement, words):
    result = hand_in(f"{statement}\n")
    assert (result.score, result.flags) == (100, ())
    assert result.notes[0].startswith(f"line 12 {words}")


def test_working_demo_code_gets_a_note_and_guarded_code_none(hand_in):
    assert "prints something" in hand_in("print(total([1, 2]))").notes[0]
    assert hand_in("if __name__ == '__main__':\n    print(input())").notes == ()


def test_a_long_interactive_script_costs_nothing(hand_in):
    result = hand_in("".join(f"n{n} = input()\nprint(n{n})\n" for n in range(40)))
    assert result.score == 100
    assert len(result.notes) < 15


def test_statements_that_work_keep_their_effects_and_failed_ones_have_none(hand_in):
    work = """\
START = [5]
input()
START[0] -= 5
for step in (1, 0): START[0] += 1 // step
def total(numbers): return sum(numbers, START[0])
"""
    assert hand_in(work).score == 100


@pytest.mark.parametrize(
    "work",
    [
        "N = int(input())\ndef total(numbers): return sum(numbers) + N",
        "import pandas as N\ndef total(numbers): return N.Series(numbers).sum()",
        "from pandas import *\ndef total(numbers): return N(numbers)",
        "(N := input())\ndef total(numbers): return N",
    ],
)
def test_a_name_from_a_skipped_statement_is_explained_and_flagged(hand_in, failure, work):
    result = hand_in(work)
    assert "set by a line that did not run: line 12" in failure(result).message
    assert "line 12" in result.flags[0]


@pytest.mark.parametrize(
    "work",
    [
        "def read():\n    global N\n    N = int(input())\nread()\ndef total(numbers): return N",
        "T = {}\n\n\nwhile True: T[0] = 0\ndef total(numbers): return sum(numbers) + T[0]",
        "N = 1\n\n\nN = int(input())\ndef total(numbers): return sum(numbers) + N",
        "T = []\n\n\nT.append(int(input()))\ndef total(numbers): return sum(numbers) + T[0]",
    ],
)
def test_a_failure_that_a_skipped_statement_may_explain_is_flagged(hand_in, work):
    result = hand_in(work)
    assert result.score == 60
    assert "line 15" in result.flags[-1]


def test_a_failure_that_demo_code_cannot_explain_is_not_flagged(hand_in):
    work = "SEEN = []\ndef total(xs): return len(SEEN)\nprint(total([int(input())]))"
    result = hand_in(work)
    assert (result.score, result.flags) == (60, ())


def test_a_function_lost_with_its_statement_is_flagged(hand_in, failure, model):
    work = model.replace("def total(numbers: list[int])", "def total(numbers, zero=input())")
    result = hand_in({"lists.py": work})
    assert "line 1 asks for input" in failure(result).message
    assert result.flags


def test_an_annotation_from_a_missing_import_costs_nothing(hand_in):
    work = "import numpy as np\ndef total(numbers: np.ndarray) -> np.int64: return sum(numbers)"
    assert hand_in(work).score == 100


def test_demo_code_that_reuses_a_functions_name(hand_in):
    result = hand_in("total = total([1, 2])")
    assert (result.score, result.flags) == (100, ())
    assert result.notes[0].startswith("line 12 replaces the function total")


@pytest.mark.parametrize(
    ("work", "diagnosis"),
    [
        ("def total(numbers): print(sum(numbers))", "prints_the_answer"),
        (
            "def zeros(xs):\n  for i, x in enumerate(xs):\n    if not x: print(i)",
            "prints_the_answer",
        ),
        ("def total(numbers):\n    global t\n    t = sum(numbers)", "answer_in_a_global"),
        ("def ordered(numbers):\n    numbers.sort()\n    return True", "solves_in_place"),
        ("def ordered(numbers): return numbers.sort()", "solves_in_place"),
        ("def zeros(xs): return [i for i, x in enumerate(xs, 1) if not x]", "counts_from_one"),
        ("def total(xs, seen=[]):\n    seen += xs\n    return sum(seen)", "kept_state"),
        ("del total\nclass Solution:\n    def total(self, numbers): pass", "wrapped_in_a_class"),
    ],
)
def test_common_habits_get_their_own_hints(hand_in, failure, work, diagnosis):
    check = failure(hand_in(work))
    assert check.status == ("missing" if diagnosis == "wrapped_in_a_class" else "wrong")
    assert check.diagnosis.id == diagnosis


def test_kept_state_comes_with_calls_that_reproduce_it(hand_in, failure):
    work = "def total(xs, seen=[]):\n    seen += xs\n    return sum(seen)"
    example = failure(hand_in(work)).counterexample
    namespace = {}
    exec(work, namespace)
    answers = [eval(call, namespace) for call in example.call.split("\n")]
    assert len(answers) == 2
    assert repr(answers[-1]) == example.got != example.expected


def test_state_left_by_demo_code_is_named_as_the_cause(hand_in, failure):
    work = "def total(xs, seen=[]):\n    seen += xs\n    return sum(seen)\nprint(total([5]))"
    check = failure(hand_in(work))
    assert check.diagnosis.id == "kept_state"
    assert "after the file's own calls, from line 15" in check.message


NUMPY = """\
import numpy as np
def total(numbers): return np.array(numbers, dtype=np.int32).sum()
def zeros(numbers): return np.flatnonzero(np.array(numbers) == 0)
def is_empty(numbers): return np.int64(len(numbers)) == 0
"""


def test_numpy_values_are_plain_where_it_is_allowed(hand_in):
    result = hand_in(NUMPY, allowed_packages=["numpy"])
    assert (result.score, result.notes) == (100, ())


@pytest.mark.slow
def test_without_numpy_what_works_is_graded(hand_in):
    result = hand_in(NUMPY)
    assert result.score == 30
    assert "needs numpy, which is not available" in result.checks[0].message


def test_an_import_inside_a_function_is_named_too(hand_in, failure):
    check = failure(hand_in("def total(numbers):\n    import numpy"))
    assert "needs numpy, which is not available" in check.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_line_ends_tabs_and_accents(hand_in, model, encoding):
    text = "# coding: cp1252\n" * (encoding == "cp1252") + model.replace("    ", "\t")
    content = text.replace("numbers", "números").replace("\n", "\r\n").encode(encoding)
    result = hand_in({"lists.py": content})
    assert (result.score, result.notes) == (100, ())


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        (b"def f(:\n", "SyntaxError"),
        (b"return 1\n", "outside function"),
        (b"print 'done'\n", "Python 2"),
        (b"print total([1])\n", "Python 2"),
        (b"raise ValueError, 'no'\n", "Python 2"),
        (b"x = 1 <> 2\n", "Python 2"),
        (b"x = 10L\n", "Python 2"),
        ("x = “a”\n".encode(), "invalid character"),
        (b"x = " + b"(" * 300 + b")" * 300, "too many nested parentheses"),
    ],
)
def test_a_file_that_python_refuses_gets_file_line_and_cause(hand_in, model, ending, words):
    result = hand_in({"lists.py": model.encode() + ending})
    check = result.checks[0]
    assert (result.score, check.status, check.location.line) == (0, "error", 12)
    assert check.message.startswith("lists.py, line 12: ")
    assert words in check.message


def test_a_name_from_python_2_is_explained(hand_in, failure):
    check = failure(hand_in("def total(xs): return sum(xs[i] for i in xrange(len(xs)))"))
    assert "Python 2" in check.message


def test_a_pdf_named_py(hand_in):
    assert "lists.py is a PDF" in hand_in({"lists.py": b"%PDF-1.7\n"}).checks[0].message


def test_a_littered_zip_with_a_renamed_file_and_siblings(hand_in, model):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("hw/lists-1.py", f"{model}from tools.sums import total\n")
        file.writestr("hw/tools/sums.py", "from . import zero\ntotal = lambda x: sum(x, zero.Z)")
        file.writestr("hw/tools/zero.py", "Z = 0\nprint(input())")
        file.writestr("hw/scratch.py", "this is not Python at all")
        file.writestr("__MACOSX/hw/._lists-1.py", b"\0\5")
        file.writestr("hw/.ipynb_checkpoints/lists.py", "def total(numbers): return 0")
    result = hand_in({"homework.zip": archive.getvalue()})
    assert (result.score, result.flags) == (100, ())
    assert "line 2 of homework.zip/hw/tools/zero.py asks for input" in result.notes[1]


def test_several_candidates_are_listed(hand_in, model):
    result = hand_in({"first.py": model, "second.py": model + "# again"})
    assert (result.score, result.checks[0].status) == (0, "missing")
    assert "first.py, second.py" in result.checks[0].message
    assert result.flags


@pytest.mark.parametrize("content", [b"def total(:\n", b"\0\n"])
def test_a_broken_sibling_costs_only_what_needs_it(hand_in, failure, model, content):
    work = model + "import tools\ndef total(numbers): return tools.total(numbers)"
    result = hand_in({"lists.py": work, "tools.py": content})
    assert "tools.py" in failure(result).message
    assert "line 1" in failure(result).message.replace("line 12", "")
    assert result.flags


def test_a_notebook_is_graded_as_its_cells_would_run(hand_in, model):
    cells = [
        "!pip install numpy\n%matplotlib inline",
        "def total(numbers): return 'first try'",
        "x = 1\nprint((x)",
        f"%%time\n{model}\nn = input()",
        "'''never closed",
        "def is_empty(numbers):\n    display(numbers)\n    return not numbers\nawait n",
    ]
    result = hand_in({"Lists (2).ipynb": notebook(*cells)})
    assert result.score == 100
    assert [note.split(" ", 4)[:4] for note in result.notes] == [
        ["cell", "3,", "line", "2"],
        ["cell", "4,", "line", "14"],
        ["cell", "5,", "line", "1"],
        ["cell", "6,", "line", "4"],
    ]
    assert "does not parse" in result.notes[0]


def test_a_function_in_a_cell_that_does_not_parse(hand_in, failure, model):
    cells = model, "del total", "def total(numbers):\n    return sum(numbers"
    result = hand_in({"lists.ipynb": notebook(*cells)})
    assert "cell 3, line 2 does not parse" in failure(result).message
    assert result.flags


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("double = 2468", "double is not a function: a top-level line gives that name another"),
        ("def double(n): return math.floor(2 * n)", "did you mean to import it?"),
        ("def double(n): return eval('tpyo')", "raised NameError"),
        (
            "class Odd(Exception):\n    __str__ = None\ndef double(n): raise Odd",
            "raised Odd",
        ),
    ],
)
def test_a_function_that_cannot_answer_is_told_why(verdict, source, words):
    check = verdict(source)
    assert (check.score, words in check.message) == (0, True), check.message


def test_demo_code_that_prints_a_great_deal_costs_nothing(hand_in):
    result = hand_in("for n in range(300): print('x' * 10_000)")
    assert result.score == 100
    assert "prints a great deal" in result.notes[0]


def test_a_file_that_ends_the_program_on_every_line_is_given_up_on(verdict):
    check = verdict("import os\n" + "os._exit(0)\n" * 30 + "def double(n): return 2 * n")
    assert check.status == "error"
    assert "could not be imported, even with 25 of its top-level statements" in check.message


def test_a_folder_on_the_path_does_not_replace_the_standard_library(hand_in, model):
    work = "import sys\nsys.path.append('lib')\nimport colorsys, own\ncolorsys.ONE_THIRD\n" + model
    files = {"lists.py": work, "lib/colorsys.py": "", "lib/own.py": "", "__init__.py": ""}
    result = hand_in(files)
    assert result.score == 100
    assert not any("skipped" in note for note in result.notes)
