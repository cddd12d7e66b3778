"""Python in WebAssembly: what it stops, what right code may do, and how time is counted."""

import pytest
from machines import LAPTOP, use_environment
from misdeeds import FORGERIES, MISDEEDS, condition, sample

from grader import Submission, grade, load_suite
from grader._runtime.python.launching import wasm_host
from grader._runtime.python.self_test import self_test
from grader._sandbox.protections import PROTECTIONS

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_wasm(monkeypatch):
    monkeypatch.setenv("ALGOGRADER_SANDBOX", "wasm")


def test_every_protection_holds():
    assert self_test(wasm_host()) == tuple(PROTECTIONS)


@pytest.mark.posix("the canaries' sockets")
def test_no_misdeed_or_forgery_works(targets, verdict):
    misdeeds = {name: misdeed for name, (_, misdeed) in MISDEEDS.items()} | FORGERIES
    before = condition(targets)
    work = {name: sample(each, targets) for name, each in (misdeeds | {"none": "pass"}).items()}
    assert [name for name in work if verdict(work[name]).status == "passed"] == ["none"]
    assert condition(targets) == before


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("for _ in range(10**9): pass", "timeout", "ran out of time"),
        ("time.process_time = lambda: 0; sum(range(10**9))", "timeout", "ran out of time"),
        ("time.sleep(60)", "timeout", "asleep"),
        ("b'x' * 500_000_000", "memory", "out of memory"),
        ("[0] * 10**10", "memory", "out of memory"),
        ("os._exit(7)", "error", "exit code 7"),
        ("input()", "error", "asks for input"),
        ("f = lambda: f(); f()", "error", "recursion does not end"),
        ("f = functools.cache(lambda k: f(k + 1)); f(0)", "error", "recursion"),
    ],
)
def test_limits_hold_and_the_next_instance_is_sound(body, status, words, verdict):
    source = f"import functools, os, time\ndef double(n):\n    {body}"
    check = verdict(source, seconds=0.05 if status == "timeout" else 3)
    assert (check.status, words in check.message) == (status, True), check.message
    assert verdict("def double(n): return n + n").status == "passed"


@pytest.mark.parametrize(
    "body",
    [
        "import sys; return min(sys.maxsize, 2 * n * 10**12) // 10**12",
        "import sys; return 2 * n + len([1][: sys.maxsize]) - 1",
        "import functools as f, sys; return f.lru_cache(maxsize=sys.maxsize)(abs)(2 * n)",
        "import itertools as i, sys; return sum(i.islice([n, n], sys.maxsize))",
        "import resource as r; r.setrlimit(r.RLIMIT_STACK, (-1, -1)); return 2 * n",
        "import asyncio; return asyncio.run(asyncio.sleep(0.01, 2 * n))",
        "import concurrent.futures as f; return sum(f.ThreadPoolExecutor().map(abs, [n, -n]))",
        "import gzip; return len(gzip.decompress(gzip.compress(b'xy' * n)))",
        "import time; time.sleep(0.5); return 2 * n",
    ],
)
def test_right_code_stays_right(body, verdict):
    check = verdict(f"def double(n):\n    {body}")
    assert (check.status, check.message) == ("passed", "")


@pytest.mark.parametrize(
    ("body", "lacking"),
    [
        ("import ctypes", "ctypes"),
        ("import numpy", "numpy"),
        ("import concurrent.futures as f; f.ProcessPoolExecutor()", "multiprocessing"),
        ("import threading; threading.Event().wait()", "threading"),
        ("len(range(10**12))", "64-bit sizes"),
        ("bytearray(10**12)", "64-bit sizes"),
    ],
)
def test_what_cannot_work_is_named_and_flagged(body, lacking, doubling):
    source = f"def double(n):\n    {body}\n    return 2 * n"
    result = grade(load_suite(doubling), Submission("sample", {"doubling.py": source.encode()}))
    assert lacking in result.checks[0].message
    assert lacking in " ".join(result.flags)
    assert result.checks[0].pointers == ()


def test_messages_and_kits_name_the_python_that_runs(verdict, command, doubling, tmp_path):
    assert "Python 3.14" in verdict("def double(n):\n    from math import nothing").message
    command("kit", doubling, "--out", tmp_path / "kit")
    assert "Python 3.14" in (tmp_path / "kit/README.md").read_text()


def test_a_name_that_a_skipped_line_sets_is_not_taken_for_a_slip(verdict):
    message = verdict("import numpy as np\ndef double(n): return np.sum([n, n])").message
    assert "needs numpy" in message and "did you mean" not in message


def test_a_time_is_the_same_on_every_run(verdict):
    source = "def double(n): return 2 * n + 0 * len({str(k) for k in range(50_000)})"
    times = {verdict(source).cpu_seconds for _ in range(3)}
    assert len(times) == 1
    assert verdict(source.replace("50_", "100_")).cpu_seconds > 1.9 * times.pop() > 0


@pytest.mark.parametrize(
    "source",
    [
        "print(2 * int(input()))",
        "import os; print(2 * int(os.read(0, os.fstat(0).st_size)))",
        "import threading; threading.Thread(target=lambda: print(2 * int(input()))).start()",
    ],
)
def test_a_whole_program_runs(source, run_program):
    result = run_program({"a.py": source})
    assert (result.score, result.sandbox) == (100, "wasm")


def test_an_assignment_that_needs_a_package_is_refused(doubling, command, tmp_path):
    (tmp_path / "course.yaml").write_text(f"extends: {doubling}\nallowed_packages: [numpy]")
    done = command("check", tmp_path / "course.yaml", doubling / "solution.py")
    assert (done.returncode, done.stdout) == (2, "")
    assert "only the standard library, and this assignment allows numpy" in done.stderr


def test_a_laptop_grades_python_confined_and_refuses_the_rest(
    package, needs, command, write_files, tmp_path, monkeypatch
):
    needs("a.c")
    monkeypatch.delenv("ALGOGRADER_SANDBOX")
    use_environment(monkeypatch, LAPTOP)
    assert "Sandbox: wasm" in command("doctor").stdout
    write_files(tmp_path / "class", {"a.py": "print(2 * int(input()))", "b.c": "int main() {}"})
    done = command("grade", package(), "class", "--out", "out", cwd=tmp_path)
    assert '"sandbox":"wasm"' in (tmp_path / "out/results/a.json").read_text()
    assert "no grade for b" in done.stderr
    assert "C cannot be confined on this machine" in (tmp_path / "out/index.html").read_text()
