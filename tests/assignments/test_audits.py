"""Every built-in assignment, held to its own catalogue."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from grader import load_suite

NAMES = ["traversals", "ancestors", "knapsack", "queens", "knights_tour", "sudoku"]
BUSY = "import time\nend = time.monotonic() + 1800\nwhile time.monotonic() < end: pass"
RIGHT_AND_SLOW = """
import sys
from grader import load_suite
from grader._authoring.audit.verdicts import Audit
from grader._pipeline.grade import graded
audit = Audit(load_suite(sys.argv[1], seed=int(sys.argv[2])), graded)
for finding in audit.findings(mistakes=False):
    if finding.problem:
        print(finding)
"""


def assert_passes(done):
    problems = [line for line in done.stdout.splitlines() if "PROBLEM" in line]
    assert (done.returncode, problems, done.stderr) == (0, [], ""), "\n".join(problems)


@pytest.mark.parametrize("name", NAMES)
def test_the_audit_passes_on_a_full_catalogue(name, command):
    suite = load_suite(name)
    assert sum(suite.points.values()) == 100
    assert len(list(suite.assignment.folder.glob("mistakes/[!_]*.py"))) >= 20
    done = command("audit", name)
    assert_passes(done)
    for section in done.stdout.split(" solution.py")[1:]:
        assert section.count("alternatives/") >= 4


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_time_limits_have_margins(name, command):
    assert_passes(command("audit", name, "--margins"))


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_five_seeds_agree_with_every_core_overloaded(name):
    """Mistakes are left out: the audit catches them on the public cases, which no seed changes."""
    seeds = range(1, 6)
    with ExitStack() as stack:
        for _ in range(max(0, 2 * os.cpu_count() - len(seeds))):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", BUSY]))
            stack.callback(busy.kill)
        commands = ([sys.executable, "-c", RIGHT_AND_SLOW, name, str(seed)] for seed in seeds)
        runs = [stack.enter_context(subprocess.Popen(c, stdout=subprocess.PIPE)) for c in commands]
        assert [(run.communicate()[0], run.returncode) for run in runs] == [(b"", 0)] * len(seeds)
