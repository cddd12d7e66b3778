"""One submission's functions on several cores, and verdicts that are shown as they come."""

import json
import os
import subprocess
import sys

import pytest

from grader import Submission, load_suite
from grader._assignments.finding import find_assignment
from grader._assignments.suites import partial_suite
from grader._pipeline.grade import graded
from grader._support import processes
from grader._support.speed import slowness

FILES = {
    "assignment.yaml": "limits: {seconds: 0.3}",
    "solution.py": "def first(n): return n\ndef second(n): return n\ndef third(n): return n",
    "checks.py": """
        from grader import Check, Function
        from .solution import first, second, third
        checks = [
            Check("small", "Keeps small numbers", examples=[1, 2]),
            Check("large", "Keeps a large number", generate=lambda _: [1000], seconds=0.4),
        ]
        functions = [Function(first, checks), Function(second, checks), Function(third, checks)]
    """,
}
RIGHT = "def first(n): return n\n"
LOOPS = "def second(n):\n    while n > 9: pass\n    return n\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write_files):
    return write_files(tmp_path_factory.mktemp("three") / "three", FILES)


@pytest.fixture
def check(folder, command, tmp_path):
    def run(source, jobs):
        (tmp_path / "three.py").write_text(source)
        done = command("check", folder, tmp_path / "three.py", "--format", "json", "-j", jobs)
        assert not done.stderr or "unconfined" in done.stderr
        return json.loads(done.stdout)

    return run


def without_times(result):
    return result | {"checks": [c | {"cpu_seconds": 0, "cpu_limit": 0} for c in result["checks"]]}


def test_several_cores_give_the_result_that_one_does(check):
    source = f"{RIGHT}{LOOPS}def third(n):\n    return n + 1\n"
    alone, shared = check(source, 1), check(source, 3)
    statuses = [each["status"] for each in alone["checks"]]
    assert statuses == ["passed", "passed", "passed", "timeout", "wrong", "wrong"]
    assert without_times(shared) == without_times(alone)


@pytest.mark.linux("fork servers")
@pytest.mark.parametrize(("jobs", "servers"), [(1, 1), (3, 3)])
def test_each_function_gets_a_process(check, jobs, servers):
    source = "import os\ndef first(n): return os.getppid()\nsecond = third = first"
    assert len({c["counterexample"]["got"] for c in check(source, jobs)["checks"]}) == servers


def test_a_function_that_needs_over_half_its_time_is_graded_alone_and_passes(folder):
    source = f"""{RIGHT}import time
def second(n):
    end = time.process_time() + {0.12 * slowness()} * (n > 9)
    while time.process_time() < end: pass
    return n
third = first
"""
    work, steps = Submission("sample", {"three.py": source.encode()}), []
    assert graded(load_suite(folder), work, (), processes=3, listen=steps.append).score == 100
    begun = [step.function for step in steps if not step.done]
    assert sorted(begun) == ["first", "second", "second", "third"]


@pytest.mark.posix("pseudo-terminals")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_terminal_shows_a_verdict_while_another_function_still_runs(folder, tmp_path, jobs):
    (tmp_path / "three.py").write_text(RIGHT + LOOPS)
    ours, theirs = os.openpty()
    arguments = [sys.executable, "-P", "-m", "grader", "check", folder, tmp_path, "-j", jobs]
    with (
        subprocess.Popen(arguments, stdout=theirs, stderr=theirs),
        os.fdopen(ours, "rb", 0) as screen,
    ):
        os.close(theirs)
        shown, was_early = b"", False
        while b"Score" not in shown:
            shown += screen.read(4096)
            was_early |= b"  first\r\n" in shown and b"second: 1 of 2" not in shown
    before = shown.partition(b"second: 1 of 2 checks passed")[0]
    assert was_early
    assert b"second, check 2 of 2: Keeps a large number" in before
    assert shown.count(b"second: 1 of 2 checks passed") == 1


def test_processes_that_start_afresh_give_the_same_result(folder, monkeypatch):
    """As on Windows and macOS."""
    monkeypatch.setattr(processes, "START_METHOD", "spawn")
    work = Submission("sample", {"three.py": f"{RIGHT}def second(n): return 1".encode()})
    steps, suite = [], partial_suite(find_assignment(folder))
    result = graded(suite, work, (), processes=2, listen=steps.append)
    statuses = [each.status for each in result.checks]
    assert statuses == ["passed", "passed", "wrong", "wrong", "missing", "missing"]
    assert sorted(step.function for step in steps if not step.done) == ["first", "second", "third"]
