"""Grading an assignment whose functions are unlike the built-in ones."""

import subprocess
import sys
import textwrap

import pytest
from msgspec.structs import replace

from grader import InputError, Submission, grade, load_suite, student_view
from grader._model.kit import FOLDER

MODEL = """
def mean(numbers: list[float]) -> float:
    if not numbers:
        raise ValueError("no numbers")
    return sum(numbers) / len(numbers)

def sort(items: list[int]) -> None:
    items.sort()

def largest(items):
    return max(items, default=None)

def evens(items: list[int]) -> list[int]:
    return [item for item in items if item % 2 == 0]
"""
FILES = {
    "solution.py": MODEL,
    "judges.py": """
        from grader import Wrong

        def same_items(case, answer):
            if answer == [13]:
                raise KeyError("a slip of the author's")
            if sorted(answer) != sorted(case.answer):
                raise Wrong("those are not the even items")
    """,
    "checks.py": """
        from hypothesis import strategies as st
        from grader import Check, Efficiency, Function
        from . import judges, solution

        lists = st.lists(st.integers(0, 1000), max_size=12)
        drawn = Check("drawn", "Any list", draws=lists, count=40)
        secret = Check("secret", "A secret", examples=[[424242, 7]], hidden=True)
        medium = Efficiency("medium", "Quick", examples=[list(range(50))])
        large = Efficiency("large", "Fast", generate=lambda r: {"many items": list(range(9000))})
        functions = [
            Function(solution.mean, [drawn], raises=ValueError),
            Function(solution.sort, [drawn], in_place="items"),
            Function(solution.largest, [drawn, secret, medium, large], keeps_arguments=True),
            Function(solution.evens, [drawn], judge=judges.same_items),
        ]
    """,
    "assignment.yaml": "limits: {seconds: 0.5}",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write_files):
    return write_files(tmp_path_factory.mktemp("grading") / "lists", FILES)


@pytest.fixture(scope="module")
def graded(folder):
    """Grade the model with some of its functions written again."""
    suite = load_suite(folder)

    def run(source, **options):
        files = {"lists.py": (MODEL + textwrap.dedent(source)).encode()}
        return grade(suite, Submission("sample", files), **options)

    return run


def lost(result):
    return {check.id: check for check in result.checks if check.status != "passed"}


@pytest.mark.slow
def test_the_model_gets_full_marks(graded):
    result = graded("")
    assert (result.score, result.max_score, result.notes, result.flags) == (100, 100, (), ())


@pytest.mark.slow
def test_floats_may_differ_by_rounding_and_a_subclass_may_be_raised(graded):
    source = """
        import statistics
        def mean(numbers):
            return statistics.fmean(numbers) * (1 + 1e-12)
    """
    assert graded(source).score == 100


@pytest.mark.parametrize(
    ("source", "status", "message"),
    [
        (
            "def mean(n): return sum(n) / max(len(n), 1)",
            "wrong",
            "returned, but should have raised ValueError",
        ),
        (
            "def mean(n): return sum(n) / len(n)",
            "error",
            "raised ZeroDivisionError: division by zero, but should have raised ValueError",
        ),
        (
            "def sort(items): return sorted(items)",
            "wrong",
            "after the call, items holds 1 at [0], expected 0",
        ),
        (
            "def largest(items): items.sort(); return items[-1] if items else None",
            "wrong",
            "changed its argument items, which it must leave alone",
        ),
        ("def evens(items): return 0", "wrong", "returned 0 (an int), expected a list of ints"),
    ],
)
def test_each_kind_of_contract_is_held_to(graded, source, status, message):
    first, *_ = lost(graded(source)).values()
    assert (first.status, first.message) == (status, message)


def test_a_traceback_has_a_generators_line_once(graded):
    check = lost(graded("def evens(items): return list(1 // i for i in items + [0])"))[
        "evens.drawn"
    ]
    assert [frame.function for frame in check.counterexample.traceback] == ["evens"]


def test_a_drawn_failure_is_shrunk_and_reproduces(graded):
    source = "def evens(items): return [i for i in items if i % 2 == 0 and i < 500]"
    example = lost(graded(source))["evens.drawn"].counterexample
    assert (example.call, example.expected, example.got) == ("evens([500])", "[500]", "[]")
    names = {}
    exec(source, names)
    assert repr(eval(example.call, names)) == example.got


def test_a_kit_shows_a_minimal_failure_without_the_generators(folder, tmp_path):
    subprocess.run([sys.executable, "-m", "grader", "kit", folder, "--out", tmp_path], check=True)
    suite = load_suite(tmp_path / FOLDER)
    assert not suite.assignment.has_private_part
    files = {"lists.py": b"def evens(items): return list({i for i in items if i % 2 == 0})"}
    (check,) = grade(suite, Submission("sample", files), only=["evens"]).checks
    assert check.counterexample.call == "evens([0, 0])"


def test_a_crash_on_a_tiny_case_changes_neither_the_verdict_nor_its_kind(graded):
    source = """
        import os
        def evens(items):
            if items == [0, 1, 0]:
                os._exit(1)
            return [i for i in items if i % 2 == 0 and (i < 500 or len(items) < 4)]
    """
    result = graded(source)
    check = lost(result)["evens.drawn"]
    assert (check.status, result.flags) == ("wrong", ())
    assert check.counterexample.got != ""


def test_kept_state_is_shown_by_the_calls_that_reproduce_it(graded):
    source = "def evens(items, found=[]): found += [i for i in items if i % 2 == 0]; return found"
    check = lost(graded(source))["evens.drawn"]
    assert check.diagnosis.id == "kept_state"
    earlier, last = check.counterexample.call.splitlines()
    names = {}
    exec(f"{source}\n{earlier}", names)
    assert repr(eval(last, names)) == check.counterexample.got != check.counterexample.expected


@pytest.mark.slow
def test_an_endless_loop_costs_its_function_only_and_names_the_input(graded):
    source = """
        def largest(items):
            for _ in range(10**9 * (len(items) == 1)):
                pass
            return max(items, default=None)
    """
    result = graded(source)
    assert [check.status for check in lost(result).values()] == ["timeout", *["skipped"] * 3]
    assert lost(result)["largest.drawn"].counterexample.call == "largest([0])"
    assert result.score == 75


@pytest.mark.slow
def test_a_slow_function_loses_efficiency_points_only(graded):
    source = "def largest(xs): return next((x for x in xs if all([y <= x for y in xs])), None)"
    (check,) = lost(graded(source)).values()
    assert (check.id, check.status) == ("largest.large", "timeout")
    assert "many items" in check.message
    assert check.counterexample.abridged


def test_a_function_wrong_only_on_large_inputs_earns_no_efficiency_points(graded):
    result = graded("def largest(items): return max(items[:1000], default=None)")
    statuses = {id: check.status for id, check in lost(result).items()}
    assert statuses == {"largest.medium": "skipped", "largest.large": "wrong"}


def test_only_changes_no_verdict(graded):
    source = "def evens(items): return items"
    assert lost(graded(source, only=["evens"])) == lost(graded(source))
    with pytest.raises(InputError, match="did you mean 'evens'"):
        graded("", only=["even"])


def test_a_fault_in_a_judge_is_ours_and_leaves_the_score_blank(graded):
    result = graded("def evens(items): return [13]")
    assert result.score is None
    assert lost(result)["evens.drawn"].status == "grader_error"
    assert "judges.py, line 6: KeyError" in result.flags[0]


def test_a_hidden_check_leaks_nothing(graded):
    source = """
        seen = []
        def largest(items):
            seen.append(items[:2])
            if 424242 in items:
                print(items)
                raise KeyError(seen)
            return max(items, default=None)
    """
    result = graded(source.replace("424242", "424241 + 1"))
    assert "424242" not in repr(student_view(result))
    assert "424242" in repr(student_view(result, release=True))
    assert lost(result)["largest.large"].status == "skipped"


@pytest.mark.slow
def test_a_hidden_check_shows_no_kind_of_failure(graded):
    def shown(mishap):
        source = f"def largest(xs):\n if 424242 in xs: {mishap}\n return max(xs, default=None)"
        hidden = [replace(c, hidden=True) for c in graded(source, only=["largest"]).checks]
        return student_view(replace(graded("", only=["largest"]), checks=hidden)).checks

    assert shown("sum(range(10**9))") == shown("return 0")
    assert {check.status for check in shown("return 0")} == {"passed", "wrong"}


@pytest.mark.slow
def test_the_hint_for_solving_in_place_keeps_to_the_contract(tmp_path, write_files):
    checks = FILES["checks.py"].replace("judge=judges.same_items", "keeps_arguments=True")
    suite = load_suite(write_files(tmp_path / "lists", FILES | {"checks.py": checks}))
    files = {"lists.py": b"def evens(items): items[:] = [i for i in items if i % 2 == 0]"}
    (check,) = grade(suite, Submission("sample", files), only=["evens"]).checks
    assert "in a copy" in check.diagnosis.hint


def test_copied_public_answers_do_not_earn_full_marks(folder, graded):
    (stored,) = (f for f in load_suite(folder).stored.functions if f.name == "evens")
    table = {case.args: case.answer for case in stored.checks[0].public}
    source = f"def evens(items): return eval({table}.get(str([items]).replace(' ', ''), '[]'))"
    assert list(lost(graded(source))) == ["evens.drawn"]


def test_grading_right_answers_never_imports_hypothesis(folder, graded):
    script = (
        "import sys, grader;"
        "suite, work = grader.load_suite(sys.argv[1]), grader.read_submission(sys.argv[2]);"
        "result = grader.grade(suite, work);"
        "print(result.score, 'hypothesis' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script, folder, folder / "solution.py"])
    assert output.split() == [b"100", b"False"]
