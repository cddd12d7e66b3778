import json

import pytest
from grader_plugins.lines import repair

from grader import Submission, grade, load_suite

HALF = "near_miss: 50"


@pytest.mark.slow
def test_half_the_lost_points_come_back_with_a_reason_every_time(graded, search):
    source = search.replace("] < wanted", "] <= wanted")
    plain = graded("place", source)
    assert (plain.score, plain.adjustments) == (0, ())
    for course in HALF, HALF, f"{HALF}\nsuggest_edits: false":
        result = graded("place", source, course)
        (adjustment,) = result.adjustments
        assert result.score == pytest.approx(result.max_score / 2, abs=0.01)
        assert adjustment.reason.startswith("near miss: one small edit makes place right")
        assert [c.score for c in result.checks] == [c.score for c in plain.checks]


@pytest.mark.parametrize(
    "body", ["pass", "return None", "raise NotImplementedError", "return []", "return items[::-1]"]
)
def test_a_stub_or_a_function_that_one_edit_writes_gets_nothing(graded, body):
    assert graded("drain", f"def drain(items):\n    {body}", HALF).score == 0


@pytest.mark.slow
def test_the_repair_must_pass_hidden_checks(graded, search):
    source = search.replace("] < wanted", "] <= wanted").replace(
        "return low", "return low + (wanted > 99)"
    )
    assert graded("place", source, HALF).adjustments == ()


def test_the_repair_must_be_in_time(graded):
    source = "def ways(n):\n    if n < 1:\n        return 1\n    return ways(n - 1) + ways(n - 2)"
    result = graded("ways", source, HALF)
    assert (result.checks[0].pointers[0].frame.line, result.adjustments) == (2, ())


@pytest.mark.slow
def test_a_class_gets_it_once_however_often_it_is_graded(command, lessons, search, tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work/sample.py").write_text(search.replace("// 2", "/ 2"))
    (tmp_path / "course.yaml").write_text(f"extends: {lessons}\n{HALF}")
    for _ in range(2):
        command("grade", "course.yaml", "work", "--out", "out", cwd=tmp_path)
        result = json.loads(next((tmp_path / "out").rglob("sample*.json")).read_text())
        (adjustment,) = result["adjustments"]
        assert result["score"] == adjustment["points"] > 0


@pytest.mark.parametrize(
    "main",
    [
        "from aid import place",
        "from aid import place as search\ndef place(items, wanted): return search(items, wanted)",
        "import aid\ndef place(items, wanted): return aid.place(items, wanted)",
    ],
)
def test_a_slip_in_a_helper_module_earns_the_same(lessons, search, tmp_path, main):
    (tmp_path / "course.yaml").write_text(f"extends: {lessons}\n{HALF}")
    files = {"lessons.py": main.encode(), "aid.py": search.replace("] < w", "] <= w").encode()}
    result = grade(load_suite(tmp_path / "course.yaml"), Submission("a", files), only=["place"])
    assert result.score == pytest.approx(result.max_score / 2, abs=0.01)
    assert result.checks[0].pointers[0].frame.file == "aid.py"


def test_a_search_that_runs_out_of_time_is_flagged_only_if_points_hang_on_it(
    graded, search, monkeypatch
):
    for name in ("_SEARCH_SECONDS", "_CREDIT_SECONDS"):
        monkeypatch.setattr(repair, name, 0)
    source = search.replace("] < wanted", "] <= wanted")
    plain, credited = graded("place", source), graded("place", source, HALF)
    assert (plain.flags, plain.checks[0].patch, credited.score) == ((), "", 0)
    assert "could not be sought: it took over 0 s" in credited.flags[0]


@pytest.mark.parametrize(
    "start",
    ["def drain(items, taken=[]):\n", "taken = []\ndef drain(items):\n"],
    ids=["default", "global"],
)
def test_state_that_is_kept_is_a_slip_too(graded, failed, start):
    body = (
        "    for index in range(len(items)):\n        taken.append(items[index])\n    return taken"
    )
    result = graded("drain", start + body, HALF)
    assert result.score == pytest.approx(result.max_score / 2, abs=0.01)
    assert [(p.id, p.frame.line) for p in failed(result).pointers] == [("edit_state", 1)]


@pytest.mark.parametrize(
    "body",
    [
        "print('start', items, len(items), [])\n    print(len(items) + 1)\n    return []",
        "count = 0\n    for item in items:\n        count = count + item * 2 + 1\n    return []",
    ],
    ids=["prints", "idle code"],
)
def test_a_stub_is_one_however_much_else_it_runs(graded, failed, body):
    result = graded("drain", f"def drain(items):\n    {body}", HALF)
    assert (bool(failed(result).patch), result.score) == (True, 0)


@pytest.mark.parametrize(
    ("name", "function", "source"),
    [
        (
            "queens",
            "count_solutions",
            "def count_solutions(n):\n    a = [1, 0, 0, 2, 10, 4, 40, 92, 352]\n    return a[n]",
        ),
        (
            "knapsack",
            "best_value",
            "def best_value(v, w, room):\n    if not v:\n        return 0\n    if w[0] <= room:\n"
            "        return v[0] + best_value(v[1:], w[1:], room - w[0])\n"
            "    return best_value(v[1:], w[1:], room)",
        ),
    ],
    ids=["a table of answers", "greedy"],
)
def test_another_method_gets_its_line_and_no_credit(failed, name, function, source):
    work = Submission("a", {f"{name}.py": source.encode()})
    result = grade(load_suite(name), work, only=[function])
    assert (bool(failed(result).patch), result.adjustments) == (True, ())


def test_hiding_a_check_does_not_lose_the_credit(written):
    checks = """
    from grader import *
    from .solution import total
    shown = Check("a", "A", examples=[[0, 1], [0], [2, 0, 3], []])
    functions = [Function(total, [shown, Check("b", "B", examples=[[-4, 1]], hidden=True)])]
    """
    model = "def total(items: list[int]) -> int:\n    return len(items) + sum(items)"
    work = """
    def total(items):
        found = 0
        for item in items:
            if found < 99 and item > 0:
                found += item + 1
        return found
    """
    result = written(solution=model, checks=checks, assignment_dot_yaml=HALF)(work)
    assert (">= 0" in result.checks[0].patch, result.score) == (True, 50)
