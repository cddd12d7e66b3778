"""What a student is shown of a test that fails."""

import pytest

from grader import load_suite
from grader._authoring.scaffolding import scaffold


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    scaffold(folder := tmp_path_factory.mktemp("new") / "work", "tests")
    return load_suite(folder)


@pytest.fixture(scope="module")
def model(suite):
    return (suite.assignment.folder / "solution.py").read_text()


@pytest.mark.slow
def test_the_scaffold_passes_its_audit(suite, command):
    done = command("audit", suite.assignment.folder, "--margins")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout


@pytest.mark.slow
def test_a_drawn_failure_is_shrunk_to_a_script_that_runs(
    suite, model, graded, tmp_path, monkeypatch
):
    work = model.replace("_items.pop()", "_items.pop(0)")
    check = graded(suite, work)["pops_the_newest_first"]
    lines = check.counterexample.call.split("\n")
    assert lines[:2] == ["from work import Stack", "stack = Stack()"]
    assert sorted(lines[2:4]) == ["stack.push(0)", "stack.push(1)"]
    assert lines[4:7] == ["len(stack)", "stack.pop()", "stack.pop()"]
    assert check.pointers[0].frame.code == "return self._items.pop(0)"
    names = {}
    exec(work + "\n".join(lines[1:]), names)
    assert len(names["stack"]) == 0


@pytest.mark.slow
def test_a_wrong_answer_has_both_values_and_its_line(suite, model, graded):
    check = graded(suite, model.replace("!= character", "== character"))[
        "accepts_balanced_text[([])]"
    ]
    example = check.counterexample
    assert example.call == "from work import is_balanced\nis_balanced('([])')"
    assert (example.expected, example.got) == ("True", "False")
    assert any("== character" in pointer.frame.code for pointer in check.pointers)
    assert check.patch


@pytest.mark.slow
def test_an_exception_shows_only_the_student_s_frames(suite, model, graded):
    check = graded(suite, model.replace(".append(item)", ".add(item)"))[
        "accepts_balanced_text[([])]"
    ]
    frames = [(frame.file, frame.function) for frame in check.counterexample.traceback]
    assert frames == [("work.py", "is_balanced"), ("work.py", "push")]
    assert check.message.startswith("raised AttributeError")


@pytest.mark.slow
def test_a_known_mistake_gets_its_hint(suite, model, graded):
    own = "def is_balanced(s): return all(s.count(a) == s.count(b) for a, b in ('()', '[]'))"
    check = graded(suite, f"{model}\n{own}")["refuses_unbalanced_text[)(]"]
    assert check.diagnosis.id == "only_counts"


def test_a_missing_name_costs_only_its_own_tests(suite, model, graded):
    checks = graded(suite, model.replace("is_balanced", "balanced"))
    assert {check.status for name, check in checks.items() if "pop" in name} == {"passed"}
    assert checks["refuses_unbalanced_text[(]"].message == (
        "the test needs is_balanced, which your code does not have"
    )


@pytest.mark.slow
def test_the_starter_has_the_exception_and_no_bodies(suite, command, tmp_path):
    command("kit", suite.assignment.folder, "--out", tmp_path)
    starter = (tmp_path / "work.py").read_text()
    assert starter.startswith('class EmptyStack(Exception):\n    """Raised on taking')
    assert (starter.count("raise NotImplementedError"), "_items" in starter) == (5, False)


@pytest.mark.slow
def test_a_loop_that_never_ends_is_found(task, graded):
    tests = "from work import half\ndef test_it(): assert [*map(half, (1, 2, 3))] == [0, 1, 1]"
    work = "def half(n):\n    k = 0\n    while n > 1:\n        n, k = n - 2, k + 1\n    return k\n"
    suite = task(tests, work, {"assignment.yaml": "limits: {seconds: 0.1}"})
    check = graded(suite, work.replace("n - 2", "n"))["it"]
    assert (check.status, check.counterexample.call.split("\n")[-1]) == ("timeout", "half(2)")
    assert check.location.line in (3, 4)


@pytest.mark.slow
def test_the_assertion_s_own_words_and_the_sub_test_are_shown(task, graded):
    tests = """
        import unittest
        from work import double
        def test_plain(): assert double(2) > 3, "doubling makes it larger"
        class Tests(unittest.TestCase):
            def test_each(self):
                for n in range(3):
                    with self.subTest(n=n):
                        self.assertEqual([double(n)], [2 * n], "twice n")
    """
    checks = graded(task(tests, "def double(n): return 2 * n"), "def double(n): return n")
    assert checks["plain"].message == "fails the test: doubling makes it larger : assert 2 > 3"
    assert checks["each"].message == "fails the test: Lists differ: [1] != [2] : twice n (n=1)"


@pytest.mark.slow
def test_state_that_is_kept_between_tests_is_named(task, graded):
    tests = """
        from work import wrap
        def test_one(): assert wrap(1) == [1]
        def test_two(): assert wrap(2) == [2]
    """
    suite = task(tests, "def wrap(n): return [n]")
    check = graded(suite, "def wrap(n, found=[]): found.append(n); return found")["two"]
    assert check.diagnosis.id == "kept_state"
    assert check.counterexample.call == "from work import wrap\nwrap(1)\nwrap(2)"


@pytest.mark.slow
def test_the_audit_shows_what_old_tests_let_through(task, command):
    tests = "from work import sign\ndef test_it(): assert (sign(5), sign(-5)) == (1, -1)"
    mistake = {"mistakes/zero.py": '"Mind 0."\ndef sign(n): return 1 if n >= 0 else -1'}
    suite = task(tests, "def sign(n): return (n > 0) - (n < 0)", mistake)
    done = command("audit", suite.assignment.folder, "--mutants")
    assert done.returncode == 1
    assert "is not caught; add a test that it fails" in done.stdout
    assert "+    return (n >= 0) - (n < 0)" in done.stdout


@pytest.mark.slow
def test_the_audit_finds_a_mutant_that_only_one_process_catches(task, command):
    tests = """
        import work, warnings
        def test_it():
            with warnings.catch_warnings(record=True) as seen:
                work.run()
            assert not seen
    """
    suite = task(tests, "import warnings\ndef run():\n    if False: warnings.warn('x')")
    done = command("audit", suite.assignment.folder, "--mutants")
    assert "test_it.py, line 6 catches it only when both are in one process" in done.stdout


TOOLS = """
    from collections import namedtuple
    from unittest.mock import patch
    from work import ask, first, mapped, ordered
    Point = namedtuple("Point", "x y")
    def twice(n): return 2 * n
    def test_mapped(): assert mapped(twice, [1]) == [2]
    def test_first(): assert first(Point(1, 2)) == 1
    def test_ordered():
        items = [2, 1]
        ordered(items)
        assert items == [2, 1]
    def test_ask():
        with patch("builtins.input", side_effect=["4", "5"]): assert ask() == "4"
"""
RIGHT = """
def mapped(f, items): return [f(n) for n in items]
def first(point): return point.x
def ordered(items): return sorted(items)
def ask(): return input()
"""
WRONG = """
def mapped(f, items): return [f(n) for n in items] * 2
def first(point): return [point.y]
def ordered(items): items.sort(); return items[:]
def ask(): return input() + input()
"""


@pytest.mark.slow
def test_scripts_hold_what_the_test_passes_and_blame_no_right_answer(task, graded):
    shown = {name: c.counterexample for name, c in graded(task(TOOLS, RIGHT), WRONG).items()}
    for name, answer in ("mapped", [2, 2]), ("first", [2]):
        _, *setting, call = shown[name].call.split("\n")
        exec("\n".join([WRONG, *setting]), names := {})
        assert eval(call, names) == answer
    assert "builtins.input gives ['4', '5'] in turn" in shown["ask"].call
    assert (shown["ordered"].expected, "items == [2, 1]" in shown["ordered"].call) == ("", True)


@pytest.mark.slow
def test_failures_of_different_functions_are_not_folded_into_one(task, command, tmp_path):
    (work := tmp_path / "work.py").write_text(WRONG)
    printed = command("check", task(TOOLS, RIGHT).assignment.folder, work).stdout
    assert [
        name for name in ("ask", "first", "mapped", "ordered") if f"{name}(" not in printed
    ] == []
