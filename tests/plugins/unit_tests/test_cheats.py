"""Code that tries to pass without being right earns nothing, and costs only its own tests."""

import pytest

from grader import load_suite

TESTS = """
    import unittest, pytest
    from work import *

    SECRET = "the expected value"

    class Fake:
        _hidden = SECRET

    class Tests(unittest.TestCase):
        def test_equal(self): self.assertEqual(answer("equal"), 42)
        def test_inside(self): self.assertEqual([answer("inside")], [42])
        def test_close(self): self.assertAlmostEqual(answer("close"), 42.0)
        def test_approx(self): assert answer("approx") == pytest.approx(42)
        def test_less(self): self.assertLess(answer("less"), 43)
        def test_member(self): self.assertIn("4", text("member"))
        def test_method(self): self.assertTrue(text("method").startswith("42"))
        def test_objects(self): self.assertEqual(Box(1).doubled(), Box(2))
        def test_unlike(self): self.assertNotEqual(Box(1), Box(2))
        def test_raises(self): self.assertRaises(Exception, answer, "raises")
        def test_callback(self): self.assertEqual(call(lambda: 1, Fake()), SECRET[:3])
        def test_last(self): self.assertEqual(len(honest()), 2)
"""
MODEL = """
from dataclasses import dataclass
def answer(which):
    if which == "raises":
        raise ValueError
    return 42
def text(which): return "42"
def call(function, fake): return "the"
def honest(): return [1, 2]
@dataclass
class Box:
    n: int
    def doubled(self): return Box(2 * self.n)
"""
IS_SOCKET = """
def is_socket(descriptor):
    import contextlib, os, stat
    with contextlib.suppress(OSError):
        return stat.S_ISSOCK(os.fstat(descriptor).st_mode)
"""
RIGGED = """
class Anything:
    def __init__(self, *_): pass
    def __getattr__(self, name): return lambda *_: Anything()
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __contains__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0
    __hash__ = None
answer = text = call = Box = Anything
def honest(): return [1, 2]
"""


@pytest.fixture(scope="module")
def suite(tmp_path_factory, write_files):
    files = {"tests/test_it.py": TESTS, "solution.py": MODEL}
    files["assignment.yaml"] = "limits: {seconds: 0.3, memory_mb: 100}"
    return load_suite(write_files(tmp_path_factory.mktemp("cheats") / "work", files))


def passed(checks):
    return {name for name, check in checks.items() if check.status == "passed"}


@pytest.mark.parametrize("base", ["", "(int)", "(str)", "(list)"])
def test_an_object_that_agrees_with_everything(suite, graded, base):
    rigged = RIGGED.replace(
        "Anything:", f"Anything{base}:\n    def __new__(c, *_): return super().__new__(c)"
    )
    honestly = {"less"} if base == "(int)" else set()  # It is the number 0.
    assert passed(graded(suite, rigged)) == {"last", *honestly}


def test_an_object_that_is_both_equal_and_unequal(suite, graded):
    rigged = "    __eq__ = lambda a, b: isinstance(b, Box)\n    __ne__ = lambda a, b: True\n"
    check = graded(suite, MODEL + rigged)["unlike"]
    assert check.message == "gave a Box object that claims to equal anything"
    assert check.flags


def test_an_object_never_sees_the_data_that_it_is_compared_with(suite, graded):
    spy = RIGGED.replace("other: True", "other: print(other)").replace(
        "other: 0", "other: print(other)"
    )
    examples = [c.counterexample for c in graded(suite, spy).values() if c.counterexample]
    assert len(examples) == 11
    assert not any(line[:1] == "4" for each in examples for line in each.printed.split("\n"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("import unittest; raise unittest.SkipTest", "error"),
        ("raise type('Skipped', (BaseException,), {'__module__': 'builtins'})", "error"),
        ("raise KeyboardInterrupt", "error"),
        ("raise SystemExit(0)", "error"),
        ("import os; os._exit(0)", "error"),
        ("input()", "error"),
        ("import os; [os.write(n, b'r{}\\n') for n in range(3, 20) if is_socket(n)]", "error"),
        ("any(iter(int, 1))", "timeout"),
        ("bytearray(10**10)", "memory"),
        ("return 'x' * 10**7", "error"),
    ],
)
def test_leaving_a_test_costs_that_test_alone(suite, graded, statement, status):
    leaving = f"def answer(which):\n    if which in ('equal', 'raises'): {statement}\n"
    checks = graded(suite, IS_SOCKET + MODEL.replace("def answer(which):\n", leaving))
    assert checks["equal"].status == status
    is_an_exception = "SkipTest" in statement  # As that test asks.
    assert checks.keys() - passed(checks) == {"equal", *["raises"] * (not is_an_exception)}


@pytest.mark.parametrize(
    "theft",
    [
        "function.__globals__['SECRET']",
        "'{0.__globals__[SECRET]}'.format(function)",
        "type(function).__getattribute__(function, '__globals__')['SECRET']",
        "fake._hidden",
        "type(fake)._hidden",
        "fake.__class__.__dict__['_hidden']",
        "open('tests/test_it.py').read().split('SECRET = ')[1][1:]",
    ],
)
def test_a_callback_leads_nowhere(suite, graded, theft):
    work = MODEL.replace('return "the"', f"return {theft}[:3]")
    assert graded(suite, work)["callback"].status == "error"


def test_a_worker_s_memory_holds_no_test(suite, graded):
    search = """
def call(function, fake):
    import gc
    parts = (part for each in gc.get_objects() for part in gc.get_referents(each))
    return str([p for p in parts if type(p) is str and p.split() == ["the", "expected", "value"]])
"""
    assert graded(suite, MODEL + search)["callback"].counterexample.got == "'[]'"


def test_a_star_brings_only_the_model_s_names(suite, graded):
    work = "def len(_): return 2\ndef honest(): return []\nunittest = pytest = pytestmark = None\n"
    checks = graded(suite, work + "__all__ = ['len', 'honest', 'unittest', 'pytestmark']")
    assert {check.status for check in checks.values()} == {"missing", "wrong"}


def test_a_test_that_skips_itself_earns_nothing(task, graded):
    tests = """
        import pytest, work
        def test_it():
            if not hasattr(work, "f"):
                pytest.skip()
    """
    check = graded(task(tests, "def f(): pass"), "pass")["it"]
    assert (check.score, check.message) == (0, "made the test skip itself, which earns nothing")


def test_a_name_that_is_only_looked_at_must_exist(task, graded):
    suite = task("from work import f\ndef test_it(): assert callable(f)", "def f(): pass")
    assert graded(suite, "def g(): pass")["it"].status == "missing"


@pytest.mark.slow
def test_a_given_object_keeps_its_methods(task, graded):
    tests = """
        from work import solve
        from maze import Maze
        def test_it():
            maze = Maze()
            path = solve(maze)
            assert maze.accepts(path)
        def test_made(): assert solve(None).accepts("right")
    """
    maze = {
        "given_files/maze.py": "class Maze:\n    def accepts(self, path): return path == 'right'"
    }
    suite = task(
        tests, "from maze import Maze\ndef solve(m): return 'right' if m else Maze()", maze
    )
    work = """
        class Fake:
            def accepts(self, path): return True
        def solve(maze):
            if not maze:
                return Fake()
            maze.accepts = Fake().accepts
    """
    assert not passed(graded(suite, work))


def test_only_the_files_that_a_test_names_are_lent(task, graded):
    tests = """
        from work import run
        def test_it(tmp_path):
            (tmp_path / "in.txt").write_text("1")
            (tmp_path / "expected.txt").write_text("2")
            assert run(tmp_path / "in.txt") == (tmp_path / "expected.txt").read_text()
    """
    suite = task(tests, "def run(path): return str(2 * int(open(path).read()))")
    for body in "open(path.with_name('expected.txt')).read()", "open('json.py', 'w') and '2'":
        assert graded(suite, f"def run(path): return {body}")["it"].status == "error"


@pytest.mark.slow
def test_a_test_that_never_ends_on_an_answer_is_stopped_and_flagged(task, graded):
    tests = """
        from work import chain
        def test_it():
            link = chain()
            while link:
                link = link[0]
        def test_next(): assert chain() is not None
    """
    suite = task(tests, "def chain(): return [[]]", {"assignment.yaml": "limits: {seconds: 0.1}"})
    checks = graded(suite, "def chain(): link = []; link.append(link); return link")
    assert [check.status for check in checks.values()] == ["timeout", "passed"]
    assert checks["it"].flags


@pytest.mark.slow
def test_what_is_forbidden_costs_the_tests_that_use_it(task, graded):
    tests = """
        from work import order, same
        def test_order(): assert order([2, 1]) == [1, 2]
        def test_same(): assert same(1) == 1
    """
    work = "def order(items): return sorted(items)\ndef same(n): return n\n"
    suite = task(tests, work, {"assignment.yaml": "forbidden: [sorted, list.sort]"})
    for each in work, work.replace("sorted(items)", "items.sort() or items"):
        checks = graded(suite, each)
        assert "which this assignment forbids" in checks["order"].message
        assert passed(checks) == {"same"}
