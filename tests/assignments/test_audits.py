"""Every built-in assignment, held to its own catalogue."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from grader import load_suite

NAMES = ["traversals", "ancestors", "knapsack", "queens", "knights_tour", "sudoku"]
BUSY = "import time\nend = time.monotonic() + 1800\nwhile time.monotonic() < end: pass"


def assert_passes(done):
    problems = [line for line in done.stdout.splitlines() if "PROBLEM" in line]
    assert (done.returncode, problems, done.stderr) == (0, [], "")


@pytest.mark.parametrize("name", NAMES)
def test_the_audit_passes_on_a_full_catalogue(name, command):
    suite = load_suite(name)
    assert sum(suite.points.values()) == 100
    assert len(list(suite.assignment.folder.glob("mistakes/[!_]*.py"))) >= 20
    done = command("audit", name)
    assert_passes(done)
    for section in done.stdout.split("solution.py")[1:]:
        assert section.count("alternatives/") >= 4


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_time_limits_have_margins(name, command):
    assert_passes(command("audit", name, "--margins"))


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_five_more_seeds_agree_with_every_core_overloaded(name, command):
    """The audits run at once, with busy loops to make up two processes for each core."""
    seeds = range(2, 7)
    with ExitStack() as stack:
        for _ in range(max(0, 2 * os.cpu_count() - len(seeds))):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", BUSY]))
            stack.callback(busy.kill)
        pool = stack.enter_context(ThreadPoolExecutor(len(seeds)))
        for done in pool.map(lambda seed: command("audit", name, "--seed", seed), seeds):
            assert_passes(done)
