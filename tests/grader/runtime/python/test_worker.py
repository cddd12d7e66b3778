"""What honest code may do in a worker, forked, spawned or in WebAssembly."""

import textwrap
import time
from contextlib import closing

import pytest

from grader import GraderFault
from grader._model.settings import Limits
from grader._model.submission import PythonCode
from grader._model.suite import StoredCase, StoredFunction
from grader._runtime.python.launching import new_launcher, shared_host, wasm_host
from grader._runtime.python.loading import Loading
from grader._runtime.python.self_test import self_test


@pytest.fixture(scope="module", params=["fork", "spawn"])
def launcher(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALGOGRADER_WORKER", request.param)
        return new_launcher()


@pytest.fixture(
    scope="module", params=["fork", "spawn", pytest.param("wasm", marks=pytest.mark.slow)]
)
def any_host(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALGOGRADER_WORKER", request.param)
        return wasm_host() if request.param == "wasm" else new_launcher()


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


@pytest.mark.slow
@pytest.mark.parametrize("style", DEEP)
def test_depth_alone_is_never_penalised(style, any_host, verdict):
    source = textwrap.dedent(DEEP[style]) + "\ndef double(n): return down(50_000) - 50_000 + 2 * n"
    check = verdict(source, any_host, seconds=20, memory_mb=512)
    assert (check.status, check.message) == ("passed", "")


def test_the_standard_library_can_be_imported(any_host, verdict):
    modules = (
        "array, bisect, copy, datetime, decimal, enum, fractions, graphlib, hashlib, logging, "
    )
    modules += "operator, pathlib, pprint, queue, re, statistics, string, unittest.mock, zlib"
    source = f"def double(n):\n    import {modules}\n    return 2 * n"
    assert verdict(source, any_host, seconds=20).status == "passed"


@pytest.mark.slow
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
def test_limits_hold_and_the_next_worker_is_sound(body, status, words, launcher, verdict):
    check = verdict(f"def double(n):\n    {body}", launcher)
    assert check.status == status
    assert words in check.message
    assert verdict("def double(n): return n + n", launcher).status == "passed"


def test_hashes_and_random_numbers_are_the_same_in_every_worker(launcher, verdict):
    source = "import random\ndef double(n): return hash('a') + random.getrandbits(60)"
    assert verdict(source, launcher).counterexample.got == verdict(source).counterexample.got


def test_small_and_large_answers_arrive_whole_and_in_order(any_host):
    program = PythonCode("m", {"m": "m.py"}, {"m.py": "def text(n): return 'x' * n"})
    sizes = [0, 1, 70_000, 2, 900_000, 65_533, *range(3_000)]
    cases = [StoredCase(f"[{size}]", "") for size in sizes]
    with closing(Loading(any_host, Limits(), program).worker()) as worker:
        observations = worker.run(StoredFunction("text"), cases, 20, "probe")
        assert [len(seen.answer) - 2 for seen in observations] == sizes


@pytest.mark.slow
def test_a_hang_names_its_input_even_if_the_grader_was_busy(launcher):
    source = "import time\ndef spin(n):\n    time.sleep(0.05)\n    return sum(range(n))"
    program = PythonCode("m", {"m": "m.py"}, {"m.py": source})
    cases = [StoredCase(f"[{n}]", "") for n in (1, 2, 3, 10**9)]
    with closing(Loading(launcher, Limits(), program).worker()) as worker:
        observations = worker.run(StoredFunction("spin"), cases, 0.05, "probe")
        next(observations)
        time.sleep(1)
        *_, last = observations
    assert (last.position, last.error.status) == (3, "timeout")


def test_a_worker_that_scribbles_on_its_channel_is_stopped(launcher, verdict):
    source = """
import os, sys
def double(n):
    os.write(sys._getframe(1).f_locals["self"].channel._outgoing, b"scribble\\n")
    return 2 * n
"""
    assert verdict(source, launcher).message == "wrote to the grader's own channel"


def test_a_spawned_worker_claims_no_protection(monkeypatch):
    monkeypatch.setenv("ALGOGRADER_WORKER", "spawn")
    assert self_test(new_launcher()) == ()


@pytest.mark.linux("a fork server")
def test_a_lost_fork_server_is_our_fault_and_is_replaced(verdict):
    lost = shared_host()
    lost.process.kill()
    lost.process.wait()
    with pytest.raises(GraderFault):
        lost.launch(100)
    assert verdict("def double(n): return 2 * n", lost).status == "grader_error"
    assert verdict("def double(n): return 2 * n").status == "passed"


def test_a_worker_that_breaks_down_before_student_code_runs_is_our_fault():
    code = PythonCode("absent", {}, {})  # As no intake would make it: the loader cannot cope.
    with pytest.raises(GraderFault, match="before any student code ran"):
        Loading(shared_host(), Limits(), code).worker()
