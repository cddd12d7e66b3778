"""What works between a test and code in another process. The sample has a test for each."""

import shutil
from pathlib import Path

import pytest
from machines import LAPTOP, UNCONFINED

from grader import grade, load_suite, read_submission

SAMPLE = Path(__file__).with_name("samples") / "crossing"


@pytest.mark.slow
def test_the_sample_passes_both_ways():
    result = grade(load_suite(SAMPLE), read_submission(SAMPLE / "solution.py"))
    assert [(c.id, c.message) for c in result.checks if c.status != "passed"] == []
    assert (len(result.checks), result.score, result.flags) == (43, 100, ())


@pytest.mark.slow
@pytest.mark.parametrize("machine", [UNCONFINED, LAPTOP], ids=["native", "wasm"])
def test_it_also_works_where_nothing_forks(command, tmp_path, machine):
    copy = shutil.copytree(SAMPLE, tmp_path / "crossing")
    (copy / "tests/conftest.py").write_text((SAMPLE / "tests/conftest.py").read_text() + "\n")
    done = command("check", copy, copy / "solution.py", env=machine)
    assert done.returncode == 0, done.stdout + done.stderr
    assert not (copy / "given_files/out.txt").exists()


TESTS = """
    import unittest
    from work import evens

    class Tests(unittest.TestCase):
        def test_it(self):
            found = evens(5)
            self.assertIn(2, found)
            self.assertEqual(list(evens(5)), [0, 2, 4])
"""


@pytest.mark.parametrize(
    "body",
    [
        "return (k for k in range(0, n, 2))",
        "return range(0, n, 2)",
        "return type('Mine', (list,), {})(range(0, n, 2))",
        "print('x' * 10**6); return dict.fromkeys(range(0, n, 2)).keys()",
        "import numpy; return numpy.arange(0, n, 2)",
    ],
)
def test_right_code_need_not_return_what_the_model_does(task, graded, body):
    files = {"assignment.yaml": "allowed_packages: [numpy]"} if "numpy" in body else {}
    suite = task(TESTS, "def evens(n): return list(range(0, n, 2))", files)
    assert graded(suite, f"def evens(n): {body}")["it"].status == "passed"


@pytest.mark.slow
def test_tests_may_rest_on_earlier_ones_even_after_a_failure(task, graded):
    tests = """
        from work import add, total
        def test_one(): assert add(1) is None
        def test_two(): assert total() == 1
    """
    work = "seen = []\ndef add(n): seen.append(n)\ndef total(): return sum(seen)\n"
    checks = graded(task(tests, work), work.replace("append(n)", "append(n); return 5"))
    assert [check.status for check in checks.values()] == ["wrong", "passed"]


@pytest.mark.slow
def test_every_student_gets_the_same_inputs(task, graded):
    tests = """
        import random
        from work import same
        def test_first(): assert same(random.random()) < 1
        def test_second(): assert same(random.random()) < 1
    """
    suite = task(tests, "def same(n): return n")
    drawing = "import random\ndef same(n): return 1 + random.random() * random.random()"
    calls = [
        graded(suite, w)["second"].counterexample.call for w in (drawing, "def same(n): return 1")
    ]
    assert calls[0] == calls[1]


@pytest.mark.slow
def test_right_code_may_use_a_tests_objects_as_the_model_does_not(task, graded):
    tests = """
        from collections import namedtuple
        from dataclasses import dataclass, fields
        from work import Pair, logged, moved, summed, read
        Point = namedtuple("Point", "x y")
        @dataclass
        class Node:
            value: int
            _secret: int = 7
        def twice(n): return 2 * n
        def test_function(): assert logged(twice)(2) == 4 and logged(twice).__name__ == "twice"
        def test_tuple(): assert moved(Point(1, 2)) == (2, 2)
        def test_object(): assert summed(Node(3)) == 3
        def test_fields(): assert [each.name for each in fields(Pair)] == ["a", "b"]
        def test_file(tmp_path):
            (tmp_path / "a").write_text("x")
            with open(tmp_path / "a") as file: assert read(file) == "x"
    """
    model = """
        import dataclasses, functools, io
        @dataclasses.dataclass
        class Pair:
            a: int
            b: int
        def logged(f): return functools.wraps(f)(lambda n: f(n))
        def moved(p): return p.x + 1, p.y
        def summed(node): return node.value
        def read(file): return file.read()
    """
    other = f"""{model}
        def moved(p): return p._replace(x=p._asdict()["x"] + 1)
        def summed(node):
            node._cache = sum(vars(node).values())
            assert dataclasses.is_dataclass(node) and not hasattr(node, "_secret")
            return node._cache
        def read(file): return file.read() if isinstance(file, io.IOBase) else None
    """
    checks = graded(task(tests, model), other)
    assert {name: c.message for name, c in checks.items() if c.status != "passed"} == {}


@pytest.mark.slow
def test_calling_back_more_often_than_the_model_takes_none_of_the_students_time(task, graded):
    tests = """
        from work import total
        def test_it(): assert total(range(500), lambda n: 1) == 500
    """
    model = "def total(items, key): return sum(map(key, items))"
    suite = task(tests, model, {"assignment.yaml": "limits: {seconds: 0.1}"})
    often = "def total(items, key): return max(sum(map(key, items)) for _ in range({}))"
    assert graded(suite, often.format(20))["it"].status == "passed"
    assert graded(suite, often.format(200))["it"].status == "timeout"
