"""Verdicts are shown as they come."""

import os
import subprocess
import sys

import pytest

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


@pytest.mark.slow
@pytest.mark.posix("pseudo-terminals")
def test_a_terminal_shows_a_verdict_while_another_function_still_runs(folder, tmp_path):
    (tmp_path / "three.py").write_text(RIGHT + LOOPS)
    ours, theirs = os.openpty()
    arguments = [sys.executable, "-P", "-m", "grader", "check", folder, tmp_path, "-j", "2"]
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
