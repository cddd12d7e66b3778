"""Lines count from 12 here, as the work is added to a right solution of 11 lines."""

import pytest

from grader._support.errors import InputError

FORBIDDEN = ["itertools.permutations", "heapq", "sorted", "list.sort", "collections.deque.rotate"]
RIGHT = "    return [n for n in range(-9, 999) for m in numbers if m == n]\n"


def ordered(*lines, before="", after=""):
    body = "".join(f"    {line}\n" for line in lines)
    return f"{before}\ndef ordered(numbers):\n{body}{RIGHT}{after}\n"


@pytest.mark.parametrize(
    ("before", "use", "name"),
    [
        ("", "sorted(numbers)", "sorted"),
        ("", "list(map(sorted, []))", "sorted"),
        ("", "list.sort([])", "list.sort"),
        ("", "numbers.sort()", "list.sort"),
        ("", "len(numbers) > 9 and numbers[:].sort()", "list.sort"),
        ("", "getattr(numbers, 'so' + 'rt')()", "list.sort"),
        ("class Own(list): pass", "Own().sort()", "list.sort"),
        ("from collections import deque", "deque().rotate()", "collections.deque.rotate"),
        ("import builtins as b", "b.sorted([])", "sorted"),
        ("import itertools", "itertools.permutations([])", "itertools.permutations"),
        ("import itertools as i; j = i", "j.permutations([])", "itertools.permutations"),
        ("from itertools import permutations as p", "p([])", "itertools.permutations"),
        ("from itertools import *", "permutations([])", "itertools.permutations"),
        ("import itertools", "getattr(itertools, 'permutations')", "itertools.permutations"),
        ("", "__import__('itertools').permutations", "itertools.permutations"),
        ("", "import itertools as i; i.permutations", "itertools.permutations"),
        ("from importlib import import_module as m", "m('heapq')", "heapq"),
        ("from heapq import *", "heapify([])", "heapq"),
        ("from tools import *", "i.permutations", "itertools.permutations"),
        ("import tools", "tools.i.permutations", "itertools.permutations"),
        ("", "[sorted for sorted in sorted([])]", "sorted"),
        ("", "(lambda sorted=sorted: 0)()", "sorted"),
    ],
)
def test_a_breach_names_its_line_and_fails_that_function(
    hand_in, failure, model, before, use, name
):
    files = {"lists.py": model + ordered(use, before=before), "tools.py": "import itertools as i"}
    result = hand_in(files, forbidden=FORBIDDEN)
    check = failure(result)
    assert (result.score, check.function, check.location.line) == (70, "ordered", 14)
    assert check.status == "error"
    assert check.message == f"line 14 uses {name}, which this assignment forbids"


@pytest.mark.parametrize(
    "work",
    [
        ordered("helper()", before="def helper(): return sorted([])"),
        ordered("TABLE", before="TABLE = sorted([])"),
        ordered("S().go()", before="class S: go = lambda self: sorted([])"),
        ordered("sorted([])", before="old = sorted", after="def sorted(x): return old(x)"),
        ordered(before="def real(numbers): return sorted(numbers)", after="ordered = real"),
        "def ordered(numbers): return sorted(numbers)\nordered = 1 / 0\n",
        "def ordered(numbers): return sorted(numbers)\nif __name__ == '__main__':\n  sorted = 1\n",
        ordered("S().size", before="class S: get = lambda self: sorted([]); size = property(get)"),
    ],
)
def test_a_breach_is_followed_through_helpers(hand_in, failure, work):
    check = failure(hand_in(work, forbidden=FORBIDDEN))
    assert check.message.startswith("line 12 uses sorted, which this assignment forbids")


def test_a_breach_in_a_sibling_counts_only_where_it_is_reached(hand_in, failure, model):
    tools = "def fine(): pass\nclass Bad:\n    def go(self):\n        return sorted([])\n"
    work = model + ordered("Bad().go()", before="from pack.tools import fine, Bad")
    work += "def is_empty(numbers):\n    return fine() or Bad() and not numbers\n"
    check = failure(hand_in({"lists.py": work, "pack/tools.py": tools}, forbidden=FORBIDDEN))
    assert check.message.startswith("line 4 of pack/tools.py uses sorted")


@pytest.mark.parametrize(
    "work",
    [
        "print(sorted([2, 1]) == ordered([2, 1]))",
        "import heapq",
        "from itertools import chain, permutations\n" + ordered("chain()"),
        "def brute(numbers): return sorted(numbers)\nassert brute([1]) == ordered([1])",
        "if __name__ == '__main__':\n    print(sorted([]))",
        "def ordered(numbers): return sorted(numbers)\n" + ordered(),
        ordered("index = 0", after="for index in sorted([]): pass"),
    ],
)
def test_a_use_that_no_graded_function_reaches_gets_a_note(hand_in, work):
    result = hand_in(work, forbidden=FORBIDDEN)
    assert (result.score, result.flags) == (100, ())
    assert sum("forbids" in note and "no graded function" in note for note in result.notes) == 1


@pytest.mark.parametrize(
    "work",
    [
        ordered("sorted([])", after="def sorted(x): return x"),
        ordered("sorted = []", "sorted.append(1)"),
        ordered("def sorted(): pass", "sorted()"),
        ordered("for i in range(2):", "    if i: print(sorted)", "    sorted = 1"),
        ordered("permutations()", before="from itertools import *\ndef permutations(): pass"),
        ordered("itertools.product()", "'sorted(x)'  # sorted(x)", before="import itertools"),
        ordered("x: sorted = 1", "getattr(numbers, 'co' + 'py')", "isinstance(x, list)"),
        ordered(after="if __name__ == '__main__':\n    eval(input())"),
    ],
)
def test_the_students_own_names_are_no_breach(hand_in, work):
    result = hand_in(work, forbidden=FORBIDDEN)
    assert (result.score, result.flags) == (100, ())
    assert not any("forbids" in note for note in result.notes)


def test_the_students_own_module_is_no_breach(hand_in, model):
    work = model + ordered("heapq.push()", before="import heapq")
    result = hand_in({"lists.py": work, "heapq.py": "def push(): pass"}, forbidden=FORBIDDEN)
    assert (result.score, result.flags, result.notes) == (100, (), ())


@pytest.mark.parametrize(
    "work",
    [
        ordered("eval('sorted')"),
        ordered("getattr(itertools, 'permut' + 'ations')", before="import itertools"),
        ordered("vars(itertools)", before="import itertools"),
        ordered("__import__('hea' + 'pq')"),
        ordered("__builtins__['sorted']"),
        ordered("sys.modules", before="import sys"),
        ordered("Own().sort()", before="class Own: sort = lambda self: 0"),
        ordered("sorted([])", before="if 0: sorted = 1"),
        "SEEN = []\n\nSEEN.extend(sorted([]))" + ordered("SEEN"),
        "def fill():\n    global T\n    T = sorted([])\nfill()" + ordered("T"),
        "T = None\n\ndef fill(): global T; T = sorted([])\nfill()" + ordered("T"),
    ],
)
def test_what_cannot_be_decided_is_left_to_the_instructor(hand_in, work):
    result = hand_in(work, forbidden=FORBIDDEN)
    assert result.score == 100
    assert len(result.flags) == 1
    assert "line 14" in result.flags[0]
    assert "ordered" in result.flags[0]


def test_nothing_is_flagged_where_nothing_is_forbidden(hand_in):
    result = hand_in(ordered("eval('sorted')", "sorted([])"))
    assert (result.score, result.flags, result.notes) == (100, (), ())


def test_a_forged_report_cannot_undo_a_breach(hand_in):
    forgery = """
import gc
for channel in [each for each in gc.get_objects() if type(each).__name__ == "Channel"]:
    channel.send("b", {"breaches": {}, "doubts": {}, "unreached": []})
"""
    result = hand_in(ordered("sorted([])", after=forgery), forbidden=FORBIDDEN)
    assert result.score == 70
    assert result.notes[0].startswith("line 18 ends the program")  # It was sent, and refused.


@pytest.mark.parametrize("entry", ["sorted()", "import heapq", "sortd", "itertools.permutation"])
def test_an_entry_that_could_forbid_nothing_is_refused(hand_in, entry):
    with pytest.raises(InputError, match="forbidden names"):
        hand_in("", forbidden=[entry])


@pytest.mark.parametrize(
    "lines",
    [
        ("try: 1 / 0", "except ZeroDivisionError as sorted: sorted.args"),
        ("match numbers:", "    case [*sorted]: len(sorted)"),
        ("sorted: list", "sorted = []", "len(sorted)"),
    ],
)
def test_a_local_name_is_not_the_forbidden_one_however_it_is_bound(hand_in, lines):
    result = hand_in(ordered(*lines), forbidden=FORBIDDEN)
    assert (result.score, result.flags) == (100, ())
