from pathlib import Path

import msgspec
import pytest

from grader import Submission, grade, load_suite, read_submission, student_view


@pytest.mark.parametrize(
    ("old", "new", "line", "kind"),
    [
        ("] < wanted", "] <= wanted", 5, "comparison"),
        ("// 2", "/ 2", 4, "division"),
        ("0, len(items)", "0, len(items) - 1", 2, "by_one"),
        ("middle + 1", "middle", 6, "by_one"),
        ("len(items)", "len(wanted)", 2, "name"),
        ("    return low", "    low", 9, "return"),
    ],
)
def test_one_slip_gets_its_line_and_a_question(graded, failed, search, old, new, line, kind):
    check = failed(graded("place", search.replace(old, new)))
    first = check.pointers[0]
    assert (first.id, first.frame.line, check.location.line) == (f"edit_{kind}", line, line)
    assert "?" in first.text


def test_the_patch_is_for_the_instructor_alone(graded, failed, search):
    result = graded("place", search.replace("] < wanted", "] <= wanted"))
    assert "+        if items[middle] < wanted:" in failed(result).patch
    for release in False, True:
        assert b"] < wanted" not in msgspec.json.encode(student_view(result, release=release))


def test_a_course_can_turn_it_off(graded, failed, search):
    source = search.replace("] < wanted", "] <= wanted")
    check = failed(graded("place", source, "suggest_edits: false"))
    assert (check.pointers, check.patch) == ((), "")


def test_two_slips_get_no_line(graded, failed, search):
    source = search.replace("] < wanted", "] > 5").replace("return low", "return low * 3 + 7")
    assert failed(graded("place", source)).pointers == ()


def test_both_lines_are_shown_where_either_repair_works(graded, failed):
    source = """
    def place(items, wanted):
        count = 1
        count += len([item for item in items if item < wanted])
        count += 0
        return count
    """
    first, *others = failed(graded("place", source)).pointers
    assert {2, 3} <= {each.frame.line for each in (first, *others)}
    assert [each.text.startswith("A change here would do") for each in (first, others[0])] == [0, 1]


def test_only_a_comparison_that_fails_at_equal_sides_is_asked_about_those(graded, failed, search):
    check = failed(
        graded("place", search.replace("items[middle] < wanted", "wanted < items[middle]"))
    )
    assert (check.pointers[0].frame.line, "equal" in check.pointers[0].text) == (5, False)


def test_a_clause_too_many_is_dropped_and_not_renamed(graded, failed, search):
    check = failed(graded("place", search.replace("low < high:", "low < high and high > 4:")))
    assert (check.pointers[0].id, "+    while low < high:" in check.patch) == ("edit_clause", True)


def test_a_hidden_check_neither_shows_nor_decides_a_line(graded, failed, search):
    secretly_wrong = search.replace("return low", "return low + (wanted > 99)")
    result = graded("place", secretly_wrong)
    assert failed(result).hidden
    seen = failed(student_view(result))
    assert (seen.pointers, seen.location) == ((), None)
    slipped = graded("place", secretly_wrong.replace("] < wanted", "] <= wanted"))
    assert failed(slipped).pointers[0].frame.line == 5


def test_a_kit_points_at_the_same_line(graded, failed, search, lessons, command, tmp_path):
    assert command("kit", lessons, "--out", tmp_path / "kit").returncode == 0
    kit = load_suite(tmp_path / "kit/.grader")
    check = failed(graded("place", search.replace("// 2", "/ 2"), suite=kit))
    assert (check.pointers[0].id, check.location.line) == ("edit_division", 4)


@pytest.mark.slow
def test_a_slip_in_a_class(written, failed):
    model = """
class Stack:
    def __init__(self):
        self._items = []
    def push(self, item):
        self._items.append(item)
    def peek(self):
        return self._items[-1]
"""
    checks = """
    from hypothesis import strategies as st
    from grader import *
    from grader.strategies import scripts
    from .solution import Stack
    steps = scripts(("push", st.integers(0, 9)), "peek")
    functions = [Class(Stack, [Check("a", "A", draws=steps)], raises=IndexError)]
    """
    check = failed(written(solution=model, checks=checks)(model.replace("-1", "0")))
    assert check.pointers[0].frame.line == 8


def test_a_wrapper_is_not_blamed_for_a_slip_in_the_function_that_it_calls(failed):
    sample = next(Path(__file__).parents[3].glob("examples/**/refuses_an_exact_fit.py"))
    result = grade(load_suite("knapsack"), read_submission(sample), only=["best_value"])
    assert failed(result).pointers[0].frame.code == "if weights[i] < room:"


def test_a_repair_that_would_break_another_function_is_none(written, failed):
    model = "def up(n: int) -> int: return n + 1\ndef down(n: int) -> int: return n - 1"
    checks = """
    from grader import *
    from .solution import down, up
    functions = [Function(f, [Check("a", "A", examples=[3, 4, 9])]) for f in (up, down)]
    """
    work = "def up(n):\n    return n + 1\ndef down(n):\n    return up(n)"
    assert failed(written(solution=model, checks=checks)(work)).pointers == ()


@pytest.mark.slow
def test_code_that_sleeps_is_not_run_again_for_each_edit(graded, failed):
    source = "import time\ndef ways(n):\n    time.sleep(4)\n    return (1, 1, 2, 3)[n - 1]"
    check = failed(graded("ways", source))
    assert ("asleep" in check.message, check.pointers, check.growth) == (True, (), None)


STEPS = "def ways(n):\n    a, b = 1, 1\n    for _ in range(n):\n        a, b = b, a + b\n"
WALK = """\
def drain(items):
    taken = []
    def walk(index):
        if index == len(items):
            return
        taken.append(items[index])
        taken.append(None)
        assert taken[-1] is None
        pass
        walk(index + 1)
    walk(0)
    return taken
"""


@pytest.mark.parametrize(
    ("function", "source", "mended"),
    [
        ("ways", f"{STEPS}    last = [0]\n    last[0] == a\n    return last[0]", "last[0] = a"),
        (
            "drain",
            "def drain(items):\n    rows = [[]] * len(items)\n"
            "    for row, item in zip(rows, items):\n        row.append(item)\n"
            "    return [row[0] for row in rows]",
            "rows = [[] for _ in range(len(items))]",
        ),
        (
            "place",
            "def place(items, wanted):\n    for index, item in enumerate([*items, 999]):\n"
            "        if item >= wanted:\n            return index\n"
            "        else:\n            return len(items)",
            "-        else:",
        ),
        ("drain", WALK, "pop()"),
    ],
    ids=["== for =", "shared rows", "else too early", "nothing undone"],
)
def test_a_classic_slip_is_mended(graded, failed, function, source, mended):
    assert mended in failed(graded(function, source)).patch


@pytest.mark.parametrize("lines", [0, 150], ids=["small", "with more edits than are tried"])
def test_a_right_helper_module_is_not_blamed_for_its_caller(failed, lessons, search, lines):
    main = "import aid\ndef place(items, wanted):\n    return aid.place(aid.none(items), wanted)"
    filler = "".join(f"    v{n} = len(items)\n" for n in range(lines))
    aid = f"{search}\ndef none(items):\n{filler}    kept = items[:0]\n    return kept\n"
    work = Submission("a", {"lessons.py": main.encode(), "aid.py": aid.encode()})
    frame = failed(grade(load_suite(lessons), work, only=["place"])).pointers[0].frame
    assert (frame.file, frame.line) == ("lessons.py", 3)


@pytest.mark.slow
def test_a_slip_is_found_when_both_files_have_more_edits_than_are_tried(failed, lessons, search):
    filler = "".join(f"    v{n} = len(items)\n" for n in range(150))
    main = f"import aid\ndef place(items, wanted):\n{filler}    return aid.find(items, wanted)"
    aid = search.replace("] < w", "] <= w")
    aid += f"\ndef find(items, wanted):\n{filler}    return place(items, wanted)\n"
    work = Submission("a", {"lessons.py": main.encode(), "aid.py": aid.encode()})
    result = grade(load_suite(lessons), work, only=["place"])
    assert (result.flags, failed(result).pointers[0].frame.file) == ((), "aid.py")


def test_parameters_that_are_taken_for_each_other(graded, failed, search):
    check = failed(graded("place", search.replace("(items, wanted)", "(wanted, items)")))
    assert (check.pointers[0].id, check.pointers[0].frame.line) == ("edit_swap", 1)


def test_a_function_that_is_wrapped_after_it_is_defined(graded, failed, search):
    source = search.replace("] < w", "] <= w").replace("def place", "def find")
    source += "from functools import partial\nplace = partial(find)"
    assert failed(graded("place", source)).pointers[0].frame.line == 5
