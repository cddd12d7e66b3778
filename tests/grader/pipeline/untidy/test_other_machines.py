"""Work that is right on the student's machine. The right solution takes lines 1 to 11."""

import json
import sys

import pytest

from grader._runtime.python.launching import shared_host
from grader._runtime.python.self_test import self_test

confined = pytest.mark.skipif(
    not self_test(shared_host()), reason="nothing is refused without confinement"
)


def total(*lines, before=""):
    body = "".join(f"    {line}\n" for line in lines)
    return f"{before}\ndef total(numbers):\n{body}    return sum(numbers)\n"


@pytest.mark.parametrize(
    "work",
    [
        "import sys\nsys.exit()\ndef total(numbers): return 0",
        "ZERO = 0\n" + total("assert not ZERO") + "raise SystemExit\nZERO = 1",
        total("later()") + "exit()\ndef later(): pass",
        "import sys\nif len(sys.argv) < 2: sys.exit()\nZERO = 1\nZERO = 0\n"
        + total("1 / (1 - ZERO)"),
        total("deque()")
        + "if __name__ == '__main__':\n    from collections import deque\n    input()",
        total("deque()") + "if __name__ == '__main__':\n    from collections import *",
        total("ROOT") + "if __name__ == '__main__':\n    import math\n    ROOT = math.sqrt(2)",
        "def ordered(xs):\n    global ordered\n    ordered = sorted(xs)\n    return ordered",
        total("breakpoint()"),
        total("asyncio.run(asyncio.sleep(0))", before="import asyncio"),
        "!pip install sample\n%matplotlib inline\n" + total("x = (7\n%len([1]))"),
    ],
)
def test_it_is_graded_as_their_python_ran_it(hand_in, work):
    result = hand_in(work, limits={"seconds": 3, "load_seconds": 2})
    assert (result.score, result.flags) == (100, ())


def test_a_function_defined_under_the_guard_is_found(hand_in):
    work = "if __name__ == '__main__':\n    def total(numbers): return sum(numbers)\n    input()"
    assert hand_in({"lists.py": work}, functions=["total"]).score == 40


def test_guarded_code_that_no_function_needs_is_not_run(hand_in):
    work = "if __name__ == '__main__':\n    numbers = eval(input())\n    [n for n in numbers]"
    assert hand_in(work).notes == ()


@pytest.mark.parametrize("line", ["T.append(0)", "fill()"])
def test_data_filled_under_the_guard_is_named_and_flagged(hand_in, line):
    before = "T = []\ndef fill(): T.append(0)"
    result = hand_in(total("T[0]", before=before) + f"if __name__ == '__main__':\n    {line}")
    assert result.score == 60
    assert "line 17 starts code under" in result.notes[0]
    assert result.notes[0] in result.flags[0]


def test_a_folder_added_to_the_path_is_searched(hand_in, model, lists_folder, command, tmp_path):
    work = model + "import sys\nsys.path.append('lib')\nfrom sums import total\n"
    files = {"lists.py": work, "lib/sums.py": "total = sum"}
    assert (hand_in(files).score, hand_in(files).notes) == (100, ())
    (tmp_path / "lib").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert "Note" not in command("check", lists_folder, tmp_path / "lists.py").stdout.title()


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        pytest.param(
            total(
                "F(1).submit(int).result()",
                before="from concurrent.futures import ProcessPoolExecutor as F",
            ),
            "starts another process",
            marks=confined,
        ),
        pytest.param(
            total("subprocess.run(['true'])", before="import subprocess"),
            "starts another process",
            marks=confined,
        ),
        pytest.param(
            total("socket.socket()", before="import socket"), "uses the network", marks=confined
        ),
        pytest.param(total("open('log.txt', 'w')"), "opens log.txt, but", marks=confined),
        (total("Z", before="Z = open('zero.txt').read()"), "opens zero.txt, but"),
        pytest.param(total("os.pipe()", before="import os"), "asks the system", marks=confined),
        (total("pdb.set_trace()", before="import pdb"), "stops in the debugger"),
        (total("import sample_package"), "needs sample_package, which is not available"),
        (
            total("itertools.newer", before="import itertools"),
            "needs itertools.newer, which the grader's Python 3.",
        ),
        (total("newer", before="from math import newer"), "needs math.newer, which the grader's"),
    ],
)
def test_a_limit_of_ours_is_named_and_flagged(hand_in, failure, work, cause):
    result = hand_in(work, limits={"seconds": 3, "load_seconds": 2})
    assert cause in failure(result).message
    assert cause in result.flags[0]


@pytest.mark.parametrize(
    ("kind", "start", "cause"), [("markdown", "", "a text cell"), ("code", "%%bash\n", "%%bash")]
)
def test_work_in_a_cell_that_is_not_run(hand_in, failure, model, kind, start, cause):
    stub = model.replace("return 0 if not numbers", "raise NotImplementedError #")
    cells = [("code", stub), (kind, start + total().lstrip())]
    notebook = {"cells": [{"cell_type": kind, "source": text} for kind, text in cells]}
    result = hand_in({"lists.ipynb": json.dumps(notebook)})
    assert "total is written in cell 2" in failure(result).message
    assert cause in result.flags[0]


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python takes that syntax")
@pytest.mark.parametrize("line", ['print(f"{d["a"]}")', "type Numbers = list", "def f[T](x): pass"])
def test_newer_syntax_is_named(hand_in, line):
    assert "may need Python 3.12; the grader runs Python 3.11" in hand_in(line).flags[0]


def test_a_lazy_import_works_or_is_named(hand_in, model):
    result = hand_in(f"lazy import heapq\n{model}\nheapq.heapify([])")
    if sys.version_info >= (3, 15):
        assert (result.score, result.notes) == (100, ())
    else:
        assert "may need Python 3.15" in result.flags[0]


def test_a_no_break_space_is_not_called_python_2(hand_in):
    message = hand_in('def f():\n\xa0 """Gives `f`."""').checks[0].message
    assert "no-break space" in message
    assert "Python 2" not in message


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_saved_by_windows(hand_in, model, encoding):
    work = f"# Raúl\n{model}assert len('ñ') == 1\n".replace("\n", "\r\n")
    result = hand_in({"lists.py": work.encode(encoding)})
    assert (result.score, result.notes, result.flags) == (100, (), ())


@pytest.mark.parametrize(
    "number",
    [
        "random.Random().getrandbits(60)",
        "AT_IMPORT",
        "random.seed() or random.getrandbits(60)",
        "random.Random(time.time()).getrandbits(60)",
        "random.Random(time.time_ns()).getrandbits(60)",
        "secrets.randbits(60)",
        "uuid.uuid4().int",
        "int(np.random.randint(2**60))",
        "int(np.random.default_rng().integers(2**60))",
        "int(np.random.RandomState().randint(2**60))",
    ],
)
def test_chance_gives_the_same_on_every_run(hand_in, number):
    work = "import random, secrets, time, uuid, numpy as np\n"
    work += f"AT_IMPORT = random.Random().getrandbits(60)\ndef total(numbers): return {number}"
    settings = {"allowed_packages": ["numpy"], "limits": {"seconds": 3, "load_seconds": 3}}
    settings["suggest_edits"] = False  # Each worker that tries them would load NumPy.
    first, second = (hand_in(work, functions=["total"], **settings).checks[0] for _ in range(2))
    assert first.counterexample.got == second.counterexample.got != ""


def test_two_generators_still_differ(hand_in):
    assert (
        hand_in(
            total("assert R().random() != R().random()", before="from random import Random as R")
        ).score
        == 100
    )
