"""Every built-in assignment, held to its own catalogue."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from grader import load_suite
from grader._authoring.audit.verdicts import Audit
from grader._pipeline.grade import graded

NAMES = ["traversals", "ancestors", "knapsack", "queens", "knights_tour", "sudoku"]
BUSY = "import time\nend = time.monotonic() + 1800\nwhile time.monotonic() < end: pass"
RIGHT_AND_SLOW = """
import sys
from grader import load_suite
from grader._authoring.audit.verdicts import Audit
from grader._pipeline.grade import graded
audit = Audit(load_suite(sys.argv[1], seed=int(sys.argv[2])), graded)
for finding in audit.findings(without=["mistakes"]):
    if finding.problem:
        print(finding)
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_the_model_passes_and_every_known_mistake_is_caught_with_its_hint(name):
    suite = load_suite(name)
    assert sum(suite.points.values()) == 100
    findings = [*Audit(suite, graded).findings(without=["alternatives", "slow"])]
    assert [finding for finding in findings if finding.problem] == []
    assert len({f.subject for f in findings if f.subject.startswith("mistakes/")}) >= 20


@pytest.mark.proof
@pytest.mark.parametrize("name", NAMES)
def test_the_audit_passes_on_a_full_catalogue_with_margins(name, command):
    done = command("audit", name, "--margins")
    problems = [line for line in done.stdout.splitlines() if "PROBLEM" in line]
    assert (done.returncode, problems, done.stderr) == (0, [], ""), "\n".join(problems)
    for section in done.stdout.split(" solution.py")[1:]:
        assert section.count("alternatives/") >= 4


@pytest.mark.proof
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
