"""What the build makes of a folder of tests, what it refuses, and what it warns of."""

import pytest

from grader import InputError, grade, load_suite, read_submission

MODEL = """
class Box:
    def __init__(self, n): self.n = n
    def __eq__(self, other): return self.n == getattr(other, "n", other)
async def later(): return 1
def same(n): return n
"""
START = "import asyncio, inspect, pytest, time, work\nfrom work import *\ndef test_it():\n    "


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("assert same(1) == 2", r"fails on your own solution \(assert 1 == 2\); mend one"),
        ("class Mine(Box): pass", "a test cannot extend a student's class"),
        ("assert Box(1) == 1", "a Box is compared with plain data.*compare an attribute"),
        ("assert 'n' in inspect.getsource(same)", "cannot read a student's source"),
        ("assert asyncio.run(later()) == 1", "cannot await"),
        ("assert eval(repr(same(1))) == 1", "eval runs text that a student could have written"),
    ],
)
def test_a_refusal_names_the_line_and_what_to_write(task, body, words):
    with pytest.raises(InputError, match=rf"test_it\.py, line 4: .*{words}"):
        task(START + body, MODEL)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("assert Box(1) != 2", "a Box is compared with plain data"),
        (
            "same(1); assert time.process_time() < 99",
            "time.process_time does not see the student's",
        ),
    ],
)
def test_a_weakened_test_gets_a_warning(task, body, words):
    (warning,) = task(START + body, MODEL).stored.warnings
    assert warning.startswith(f"tests/test_it.py, line 4: {words}")


@pytest.mark.slow
def test_a_counter_in_a_given_module_gets_a_warning(task):
    tests = "import util, work\ndef test_it():\n    work.run()\n    assert util.CALLS < 9"
    util = {"given_files/util.py": "CALLS = 0\ndef ask():\n    global CALLS; CALLS += 1"}
    (warning,) = task(tests, "import util\ndef run(): util.ask()", util).stored.warnings
    assert warning.startswith("tests/test_it.py, line 4: util.CALLS changes only in the student's")


@pytest.mark.slow
def test_tests_that_the_model_skips_are_left_out(task):
    more = "\n@pytest.mark.skip\ndef test_a(): pass\n@pytest.mark.xfail\ndef test_b(): assert 0"
    suite = task(f"{START}same(1){more}", MODEL)
    assert ([*suite.points], len(suite.stored.warnings)) == (["test_it.test_it"], 2)


@pytest.mark.slow
def test_a_folder_with_no_solution_or_no_tests_is_refused(task, tmp_path, write_files):
    with pytest.raises(InputError, match=r"solution\.py does not exist; put a right solution"):
        load_suite(write_files(tmp_path / "bare", {"tests/test_it.py": START + "pass"}))
    with pytest.raises(InputError, match="has no test that runs"):
        task("import work", MODEL)
    with pytest.raises(InputError, match=r"needs one, other, but solution\.py can be only one"):
        task("import one, other", MODEL)


SEVERAL = """
    import pytest
    from calculator import same
    class TestGroup:
        def test_a(self): same(1)
        @pytest.mark.parametrize("n", [1.5, 2])
        def test_b(self, n): same(n)
"""


@pytest.mark.slow
def test_each_test_gets_an_equal_share_and_groups_can_be_weighed(task, tmp_path):
    other = {"tests/unit/more_test.py": "import calculator\ndef test_c(): calculator.same(1)"}
    assert task(SEVERAL, MODEL, other).points == {
        "test_it.TestGroup.test_a": 25,
        "test_it.TestGroup.test_b[1.5]": 25,
        "test_it.TestGroup.test_b[2]": 25,
        "unit_more_test.test_c": 25,
    }
    points = "points: {test_it.TestGroup.test_b: 6, test_it.TestGroup.test_a: 1, unit_more_test: 2}"
    assert [*task(SEVERAL, MODEL, {"assignment.yaml": points}).points.values()] == [1, 3, 3, 2]


@pytest.mark.slow
def test_tests_and_declared_checks_share_an_assignment(task, graded, command, tmp_path):
    checks = """
        from grader import Check, Function
        from .solution import same
        functions = [Function(same, [Check("small", "Small", sweep=range(20, 25))])]
    """
    suite = task(SEVERAL, MODEL, {"checks.py": checks})
    found = graded(suite, {"calculator.py": "def same(n): return n % 20"})
    assert [round(check.score) for check in found.values()] == [0, 17, 17, 17]
    assert command("kit", suite.assignment.folder, "--out", tmp_path / "kit").returncode == 0
    assert (tmp_path / "kit/calculator.py").read_text().count("def same(n):") == 1


GRADESCOPE = """
    import unittest
    from gradescope_utils.autograder_utils.decorators import *
    from gradescope_utils.autograder_utils.files import check_submitted_files
    from work import same

    class Tests(unittest.TestCase):
        @weight(2)
        @number("1.1")
        def test_shown(self):
            "Keeps 1"
            self.assertEqual(same(1), 1)

        @visibility("after_due_date")
        @weight(3)
        def test_later(self):
            "Keeps 777"
            self.assertEqual(same(777), 777)

        @partial_credit(4)
        def test_partly(self, set_score=None):
            set_score(sum(same(n) == n for n in range(4)))

        @weight(1)
        def test_files(self):
            self.assertEqual(check_submitted_files(["work.py", "notes.txt"]), [])

        @leaderboard("speed")
        def test_board(self, set_leaderboard_value=None):
            set_leaderboard_value(1)
"""


@pytest.mark.slow
def test_gradescope_s_decorators_count(task, graded):
    suite = task(GRADESCOPE, MODEL)
    checks = graded(suite, {"work.py": "def same(n): return n % 3", "notes.txt": ""})
    assert {name: (c.score, c.max_score, c.hidden, c.title) for name, c in checks.items()} == {
        "shown": (2, 2, False, "Keeps 1"),
        "later": (0, 3, True, "Later"),
        "partly": (3, 4, False, "Partly"),
        "files": (1, 1, False, "Files"),
        "board": (0, 0, False, "Board"),
    }
    assert graded(suite, "def same(n): return n")["files"].score == 0


@pytest.mark.slow
def test_a_class_is_graded_and_its_suite_replays_without_the_tests(
    task, command, write_files, tmp_path
):
    folder = task(SEVERAL, MODEL).assignment.folder
    students = write_files(
        tmp_path / "class", {"ana/calculator.py": MODEL, "bo/calculator.py": "x = 1"}
    )
    assert command("grade", folder, students, "--out", tmp_path / "out").returncode == 0
    assert "ana,100" in (tmp_path / "out/grades.csv").read_text(encoding="utf-8-sig").replace(
        ",,", ","
    )
    kept = load_suite(tmp_path / "out/suite")
    assert [grade(kept, read_submission(students / each)).score for each in ("ana", "bo")] == [
        100,
        0,
    ]


@pytest.mark.slow
def test_a_starter_keeps_how_its_classes_are_related(task, command, tmp_path):
    model = """
        import math
        from abc import ABC
        from dataclasses import dataclass
        class Shape(ABC):
            def describe(self): return "shape"
        @dataclass(frozen=True)
        class Circle(Shape):
            radius: float
            sides: int = 417
            def area(self): return math.pi * self.radius ** 2
    """
    tests = "from work import Circle\ndef test_it(): assert Circle(0).area() == 0"
    done = command("kit", task(tests, model).assignment.folder, "--out", tmp_path / "kit")
    assert done.returncode == 0, done.stderr
    exec(starter := (tmp_path / "kit/work.py").read_text(), names := {})
    assert isinstance(circle := names["Circle"](2), names["Shape"]) and circle.radius == 2
    assert "417" not in starter and "math" not in starter


def test_a_timeout_is_read_whatever_keyword_comes_first(task):
    tests = """
        import pytest
        from work import one

        @pytest.mark.timeout(method="thread", timeout=7)
        def test_one():
            assert one() == 1
    """
    (file,) = task(tests, "def one(): return 1").stored.functions
    assert file.checks[0].seconds == 7
