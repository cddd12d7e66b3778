"""What honest code may do in a worker, forked or spawned."""

import os
import textwrap

import pytest

from grader import GraderFault, load_suite
from grader._grading.run import grade_program
from grader._settings import Limits
from grader._submission import Program
from grader._worker.guards import self_test
from grader._worker.runner import Runner
from grader._worker.sandbox import Sandbox, shared_sandbox
from grader._worker.worker import Order


@pytest.fixture(scope="module", params=["fork", "spawn"])
def sandbox(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALGOGRADER_WORKER", request.param)
        return Sandbox()


DEEP = {
    "plain": "def down(n): return 0 if n == 0 else 1 + down(n - 1)",
    "with its own lower limit": """
        import sys
        sys.setrecursionlimit(2000)
        def down(n): return 0 if n == 0 else 1 + down(n - 1)
    """,
    "through a cache": """
        from functools import lru_cache
        @lru_cache(None)
        def down(n): return 0 if n == 0 else 1 + down(n - 1)
    """,
    "through generators": "def down(n): return sum(1 + down(n - 1) for _ in range(n > 0))",
    "in its own thread": """
        import threading
        def count(n): return 0 if n == 0 else 1 + count(n - 1)
        def down(n):
            found = []
            threading.stack_size(512 * 2**20)
            thread = threading.Thread(target=lambda: found.append(count(n)))
            thread.start()
            thread.join()
            return found[0]
    """,
}


@pytest.mark.parametrize("style", DEEP)
def test_depth_alone_is_never_penalised(style, sandbox, verdict):
    source = textwrap.dedent(DEEP[style]) + "\ndef double(n): return down(50_000) - 50_000 + 2 * n"
    check = verdict(source, sandbox, seconds=20, memory_mb=512)
    assert (check.status, check.message) == ("passed", "")


def test_the_standard_library_can_be_imported(sandbox, verdict):
    modules = (
        "array, bisect, copy, datetime, decimal, enum, fractions, graphlib, hashlib, logging, "
    )
    modules += "operator, pathlib, pprint, queue, re, statistics, string, unittest, zlib"
    source = f"def double(n):\n    import {modules}\n    return 2 * n"
    assert verdict(source, sandbox, seconds=20).status == "passed"


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("for _ in range(10**9): pass", "timeout", "ran out of time"),
        ("kept = b'x' * 150_000_000; import time; time.sleep(1)", "memory", "more than 100 MB"),
        (
            "kept = b'x' * 60_000_000; sum(1 for _ in range(10**9))",
            "memory",
            "then ran out of time",
        ),
        ("import os; os._exit(7)", "error", "exit code 7"),
        (
            "import threading; together = threading.Barrier(7);"
            "[threading.Thread(target=together.wait).start() for _ in range(6)];"
            "together.wait(); return 2 * n",
            "passed",
            "",
        ),
        ("return input()", "error", "asks for input"),
        ("import sys; sys.stdout.buffer.write(b'\\xff' * 10**6); return 2 * n", "passed", ""),
    ],
)
def test_limits_hold_and_the_next_worker_is_sound(body, status, words, sandbox, verdict):
    check = verdict(f"def double(n):\n    {body}", sandbox)
    assert check.status == status
    assert words in check.message
    assert verdict("def double(n): return n + n", sandbox).status == "passed"


def test_hashes_and_random_numbers_are_the_same_in_every_worker(sandbox, verdict):
    source = "import random\ndef double(n): return hash('a') + random.getrandbits(60)"
    assert verdict(source, sandbox).counterexample.got == verdict(source).counterexample.got


def test_small_and_large_answers_arrive_whole_and_in_order(sandbox):
    program = Program("m", {"m": "m.py"}, {"m.py": "def text(n): return 'x' * n"})
    sizes = [0, 1, 70_000, 2, 900_000, 65_533, *range(3_000)]
    with Runner(sandbox, Limits(), program, {}).fresh() as worker:
        replies = worker.call(Order("text", 10**6), [f"[{size}]" for size in sizes], 20)
        assert [len(reply.answer) - 2 for reply in replies] == sizes


def test_a_spawned_worker_claims_no_protection(monkeypatch):
    monkeypatch.setenv("ALGOGRADER_WORKER", "spawn")
    assert self_test(Sandbox()) == ()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no template without fork")
def test_a_lost_template_is_our_fault_and_is_replaced(verdict):
    lost = shared_sandbox()
    lost.launcher.process.kill()
    lost.launcher.process.wait()
    with pytest.raises(GraderFault):
        lost.launcher.launch(100)
    assert verdict("def double(n): return 2 * n", lost).status == "grader_error"
    assert verdict("def double(n): return 2 * n").status == "passed"


def test_a_worker_that_breaks_down_before_student_code_runs_is_our_fault(doubling):
    program = Program("absent", {}, {})  # As no intake would make it: the loader cannot cope.
    assert grade_program(load_suite(doubling), program).score is None
