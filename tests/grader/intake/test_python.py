import ast
import codecs
import json
import sysconfig
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader._intake.python.outline import imported_words, written_names
from grader._intake.python.preparing import prepare
from grader._intake.reading import submission_from
from grader._model.submission import Submission, Ungradable

WORK = "def best_value(values, weights, capacity):\n    return 0\n"
OTHER = WORK.replace("0", "1")
ITEMS = WORK.replace("best_value", "best_items")
STARTER = '''"""Knapsack."""

def best_value(
    values: list[int], weights: list[int], capacity: int
) -> int:
    """Return the best value.

def best_items():
    """
    # Your code here.
    raise NotImplementedError("write me")
'''


def program(files):
    contents = {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}
    return prepare(submission_from("ana", contents), "knapsack", ["best_value", "best_items"])


def main_of(files):
    prepared = program(files)
    return prepared.modules[prepared.main]


def refusal(files):
    with pytest.raises(Ungradable) as caught:
        program(files)
    return caught.value


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "Hi"}, *code], "nbformat": 4})


def cell_text(cell):
    return program({"a.ipynb": notebook(cell)}).sources["a.ipynb"].removeprefix("# Cell 2\n")[:-1]


@pytest.mark.parametrize(
    "name",
    ["knapsack-1.py", "KNAPSACK.PY", "hw/3/mine.py", "knapsack.py.txt", "knapsack.py (1).txt"],
)
@pytest.mark.parametrize("starter", ["starter.py", "handout/knapsack.py"])
def test_renamed_work_is_found_among_other_files(name, starter):
    others = {starter: STARTER, "test_knapsack.py": OTHER, "main.py": "print(best_value())"}
    assert main_of({name: WORK, **others}) == name


@pytest.mark.parametrize("name", ["Knapsack (2).ipynb", "knapsack.ipynb.json", "mine.py"])
def test_a_notebook_beats_the_untouched_starter(name):
    prepared = program({name: notebook(WORK), "knapsack.py": STARTER})
    assert prepared.sources == {name: f"# Cell 2\n{WORK}\n"}
    assert prepared.cells == {name: {2: 2}}


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"knapsack.py": WORK, "brute.py": OTHER}, "knapsack.py"),
        ({"knapsack.py": WORK, "old/knapsack.py": OTHER}, "knapsack.py"),
        ({"knapsack.py": WORK, "knapsack.ipynb": notebook(OTHER)}, "knapsack.py"),
        ({"knapsack.py": "from search import *", "search.py": WORK}, "knapsack.py"),
        ({"knapsack.py": "import search\nsearch.best_value()", "search.py": WORK}, "search.py"),
        ({"Knapsack (2).py": WORK, "brute.py": OTHER}, "Knapsack (2).py"),
        ({"mine.py": WORK, "mine copy.py": WORK}, "mine.py"),
        ({"a.py": WORK, "b.py": "from a import best_value\n" + ITEMS}, "b.py"),
        ({"a.py": "best_value = lambda v, w, c: 0", "b.py": STARTER}, "a.py"),
        ({"a.py": "def best_value(v, w, c): return 0", "b.py": "def best_value(): ..."}, "a.py"),
        ({"a.py": STARTER.replace("# Your", "return 0 #"), "knapsack.py": STARTER}, "a.py"),
        ({"a.py": "class S:\n    def best_value(s): return 0", "knapsack.py": STARTER}, "a.py"),
        ({"a.py": "def best_value(v, w, c)\n    return (0\n", "b.py": "x = 1"}, "a.py"),
        ({"a.py": WORK, "b.py": f"'''\n{OTHER}'''"}, "a.py"),
        ({"knapsack.py": STARTER, "figures.py": "from grader import Case\n" + WORK}, "knapsack.py"),
    ],
)
def test_the_main_file(files, main):
    assert main_of(files) == main


@pytest.mark.parametrize(
    "pair",
    [("a.py", "b.py"), ("knapsack-1.py", "knapsack-2.py"), ("a/knapsack.py", "b/knapsack.py")],
)
def test_rivals_are_listed_and_never_guessed(pair):
    error = refusal(dict(zip(pair, (WORK, OTHER), strict=True)))
    assert error.status == "missing"
    assert f"several files could be your work ({', '.join(pair)})" in str(error)


def test_a_possible_later_version_is_flagged():
    prepared = program({"knapsack.py": WORK, "knapsack-1.py": OTHER})
    assert prepared.notes == ("knapsack.py was graded, and not knapsack-1.py",)
    assert prepared.flags == ("knapsack.py was graded, but knapsack-1.py may be a later version",)


def test_a_choice_that_may_be_wrong_is_flagged():
    assert "named like a test" in program({"test.py": WORK, "knapsack.py": STARTER}).flags[0]
    assert "not read" in program({"old.py": WORK, "knapsack.py": "#" * 1_000_001}).flags[0]


def test_a_named_file_is_graded_whatever_lies_beside_it():
    files = {"mine.py": b"import knapsack", "knapsack.py": WORK.encode()}
    prepared = prepare(Submission("ana", files, main="mine.py"), "knapsack", ["best_value"])
    assert prepared.modules == {"knapsack": "knapsack.py", prepared.main: "mine.py"}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "the submission is empty"),
        ({"knapsack.py": ""}, "knapsack.py holds no code"),
        ({"knapsack.ipynb": notebook("")}, "knapsack.ipynb holds no code"),
        ({"report.pdf": "", "knapsack.docx": ""}, "only knapsack.docx, report.pdf"),
        ({"work.rar": ""}, "only zips are opened"),
        ({"work.zip": "?"}, "work.zip was left out: it is not a zip"),
        ({"a.py": "x = 1", "b.py": "y = 2"}, "none of your files (a.py, b.py) defines best_items"),
    ],
)
def test_nothing_to_grade(files, words):
    assert words in str(refusal(files))


def test_only_imported_siblings_come_along():
    prepared = program(
        {
            "hw/knapsack.py": "import first, json\nfrom tools.deep import go\n" + WORK,
            "hw/first-1.py": "import shared, knapsack",
            "hw/tools/deep.py": "",
            "hw/unused.py": b"\xff",
            "hw/json/notes.py": "",
            "shared.py": "",
            "json.py": "",
        }
    )
    assert prepared.main == "knapsack"
    assert prepared.modules == {
        "knapsack": "hw/knapsack.py",
        "first": "hw/first-1.py",
        "tools": "hw/tools/__init__.py",
        "tools.deep": "hw/tools/deep.py",
        "shared": "shared.py",
    }
    assert prepared.sources.keys() == {*prepared.modules.values()}


def test_work_named_like_a_standard_module_does_not_hide_it():
    prepared = program({"random.py": "import random\n" + WORK, "other.py": ""})
    assert prepared.modules == {"knapsack": "random.py"}


def test_a_broken_sibling_comes_with_its_cause():
    prepared = program({"knapsack.py": "import tools\n" + WORK, "tools.py": b"\n\n\n# \0"})
    assert prepared.undecodable["tools.py"].startswith("tools.py, line 4: it holds a null byte")


@pytest.mark.parametrize(
    "content",
    [
        "# coding: utf-8\n# é\n".encode("utf-8-sig"),
        "# coding: utf-8\r\n# é\r\n".encode(),
        "# coding: utf-8\r# é\r\n".encode(),
        "# coding: cp1252\n# é\n".encode("cp1252"),
        "# coding: cp850\n# é\n".encode("cp850"),
        *(f"# coding: {name}\n# é\n".encode() for name in ("klingon", "zlib", "punycode")),
    ],
)
def test_whatever_python_reads_is_read(content):
    assert program({"a.py": content}).sources["a.py"].split("\n")[1:] == ["# é", ""]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (codecs.BOM_UTF8 + b"#\r\n#\r\n\xe9\r\n", 1, "encoding cannot be read"),
        ("# Привет мир\n".encode("cp1251"), 1, "encoding cannot be read"),
        (WORK.encode("utf-16-be"), 1, "null byte"),
        (WORK.encode() + b"\0", 3, "null byte"),
        (b"%PDF-1.7\n\xe2", 1, "is a PDF"),
        (b"PK\x03\x04\x14\0", 1, "Word document"),
        (b"{\\rtf1 def best_value", 1, "rich text"),
        (b"\n\n<!DOCTYPE html>", 1, "web page"),
    ],
)
def test_what_python_cannot_read_gets_file_line_and_cause(content, line, cause):
    error = refusal({"knapsack.py": content, "old.py": WORK})
    assert (error.status, error.location.file, error.location.line) == (
        "error",
        "knapsack.py",
        line,
    )
    assert cause in str(error)


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%matplotlib inline\nx = 1", "# %matplotlib inline\nx = 1"),
        ("%%time\nx = 1", "# %%time\nx = 1"),
        ("%time z = f()", "z = f()"),
        ("if x:\n    !echo (it's\ny = 1", "if x:\n    pass  # !echo (it's\ny = 1"),
        ("!pip install \\\n  numpy\nx = 1", "# !pip install \\\n#   numpy\nx = 1"),
        ("files = !ls\nlen?\n?len", "# files = !ls\n# len?\n# ?len"),
        ("pip install numpy", "# pip install numpy"),
        ("\n    x = 1\n    if x:\n        y = 2", "\nx = 1\nif x:\n    y = 2"),
        (">>> def f():\n...     return 1", "def f():\n    return 1"),
        ("In [1]: def f():\n   ...:     return 1", "def f():\n    return 1"),
    ],
)
def test_notebook_syntax_becomes_python_line_for_line(cell, python):
    assert cell_text(cell) == python


@pytest.mark.parametrize(
    "cell",
    [
        "x = (5\n% 2\n!= 2)",
        "x = 5 \\\n% 2",
        "x = '''\n%time\n!ls\n>>> 1\n'''",
        "x = ')'  # why?\nx %= 2\ny = [1\n, 2]",
    ],
)
def test_a_cell_of_plain_python_is_untouched(cell):
    ast.parse(cell)
    assert cell_text(cell) == cell


def test_cells_in_other_languages_are_dropped():
    prepared = program({"a.ipynb": notebook("%%bash\nls -l", "x = 1\ny = 2", "", "z = 3")})
    assert prepared.sources["a.ipynb"] == "# Cell 3\nx = 1\ny = 2\n# Cell 5\nz = 3\n"
    assert prepared.cells["a.ipynb"] == {2: 3, 5: 5}


def test_written_files_can_be_imported_or_be_the_work():
    helper = program({"a.ipynb": notebook("%%writefile h.py\nx = 1", "import h\n" + WORK)})
    assert helper.sources[helper.modules["h"]] == "x = 1\n"
    cells = "%%writefile knapsack.py\n" + WORK, "%%writefile -a knapsack.py\n" + ITEMS
    work = program({"a.ipynb": notebook(*cells, "!python knapsack.py"), "knapsack.py": STARTER})
    assert work.sources[work.modules[work.main]] == WORK + ITEMS


def test_outputs_may_hold_numbers_that_json_lacks():
    source = 'x = "\\"NaN", Infinity'
    cell = {"outputs": [float("nan"), -float("inf")], "cell_type": "code", "source": source}
    assert source in program({"a.ipynb": json.dumps({"cells": [cell]})}).sources["a.ipynb"]


def test_format_3_and_a_byte_order_mark():
    old = json.dumps({"worksheets": [{"cells": [{"cell_type": "code", "input": WORK}]}]})
    assert WORK in program({"a.ipynb": old.encode("utf-8-sig")}).sources["a.ipynb"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (notebook(WORK)[:-9], "not a valid notebook"),
        ("", "not a valid notebook"),
        (notebook(WORK).replace('"code"', '"Code"'), "cell_type"),
        ("{}", "it has no cells"),
        ('{"metadata": ' + "[" * 100_000, "not a valid notebook"),
        (notebook(*["x"] * 2_001), "limit of 2,000 cells"),
        (notebook("x" * 1_000_001), "limit of 1 MB"),
        (notebook("x\n" * 50_001), "50,000 lines of code"),
    ],
    ids=range(8),
)
def test_a_notebook_that_cannot_be_read(content, words):
    assert words in str(refusal({"knapsack.ipynb": content}))


@pytest.mark.parametrize("filler", ["#" * 900_000, "\n" * 40_000], ids=["bytes", "lines"])
def test_only_so_much_code_is_scanned(filler):
    prepared = program({"knapsack.py": WORK, **{f"z{n}.py": filler for n in range(3)}})
    assert "more than 2 MB, 100,000 lines" in prepared.notes[0]


def test_a_file_of_too_many_lines_is_refused():
    assert "50,000 lines" in str(refusal({"knapsack.py": "\n" * 50_001}))


@pytest.mark.parametrize("module", ["argparse", "tokenize", "textwrap", "shlex"])
def test_the_outline_agrees_with_pythons_parser(module):
    text = Path(sysconfig.get_path("stdlib"), f"{module}.py").read_text()
    tree = ast.parse(text)
    functions = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    top = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    assert written_names(text) & functions == top
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import)]
    words = {word for node in imports for alias in node.names for word in alias.name.split(".")}
    assert words <= imported_words(text)


PIECES = ["'''", '"', "'", "\\", "\n", "\r", " ", "\f", "#", "(", ")", "%", "%%", "!", "?", "\0"]
PIECES += ["%%writefile ", "b.py", "from ", "import ", "a", "b", ">>> ", "# coding: ", WORK]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(texts | st.binary(), texts, texts)
def test_any_files_give_a_program_or_a_reason(first, second, cell):
    with suppress(Ungradable):
        prepared = program({"a.py": first, "b.py": second, "c.ipynb": notebook(cell)})
        assert prepared.modules[prepared.main] in prepared.sources
