"""Time classes on each built-in assignment. Linux only. Arguments choose among the assignments.

Right work is compared with simply calling it, and a half-wrong class with the last release.
"""

import gc
import json
import os
import runpy
import sys
import tempfile
import time
from pathlib import Path

from classes import ASSIGNMENTS, write_sample
from measuring import GRADER, RELEASE, begin, measure, released_grader, report

from grader import load_suite
from grader._model.values.codec import decode

CLASS_SIZE = 12


def bare_calls(suite):
    """Time only the calls, on inputs that are already in memory."""
    model, seconds = runpy.run_path(suite.assignment.folder / "solution.py"), 0
    for function in suite.stored.functions:
        inputs = [decode(case.args) for check in function.checks for case in check.cases]
        gc.freeze()
        start = time.process_time()
        for args in inputs:
            model[function.name](*args)
        seconds += time.process_time() - start
    return seconds


def graded(assignment, mistakes, *, grader=GRADER, sandbox="native"):
    """Give the CPU seconds for one submission. Where a mistake is None, the work is right."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "class"), Path(scratch, "out")
        for number, mistake in enumerate(mistakes):
            write_sample(folder / f"sample_{number:02}", assignment, mistake)
        environment = os.environ | {"ALGOGRADER_SANDBOX": sandbox}
        measure(grader, "check", assignment.name, folder / "sample_00", cwd=scratch)  # Builds.
        arguments = "grade", assignment.name, folder, "--out", out, "--jobs", 1
        cost = measure(grader, *arguments, env=environment)
        scores = [json.loads(path.read_bytes())["score"] for path in sorted(out.glob("results/*"))]
    if [score == 100 for score in scores] != [not mistake for mistake in mistakes]:
        sys.exit(f"{grader} misjudged a sample of {assignment.name}, in the sandbox {sandbox}")
    return cost.cpu / len(mistakes)


def half_wrong(assignment):
    """Take known mistakes from all over their folder, in turns with right work."""
    known = sorted(assignment.folder.glob("mistakes/[!_]*.py"))
    return [known[len(known) * n // CLASS_SIZE] if n % 2 else None for n in range(CLASS_SIZE)]


def main(names):
    begin()
    release = released_grader()
    measure(GRADER, "doctor", env=os.environ | {"ALGOGRADER_SANDBOX": "wasm"})  # Makes the image.
    suites = {name: load_suite(name) for name in names}
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])
    print(f"\nClasses of {CLASS_SIZE}: CPU seconds per submission")
    for name, suite in suites.items():
        assignment, right = suite.assignment, [None] * CLASS_SIZE
        bare, native = bare_calls(suite), graded(assignment, right)
        report(f"{name}: right {native:.2f} over bare calls {bare:.2f}", native / bare, most=1.5)
        wasm = graded(assignment, right, sandbox="wasm")
        report(f"{name}: WebAssembly {wasm:.2f} over native", wasm / native, most=3)
        mistakes = half_wrong(assignment)
        now, then = graded(assignment, mistakes), graded(assignment, mistakes, grader=release)
        report(f"{name}: half wrong {now:.2f} over {RELEASE}'s {then:.2f}", now / then, most=2 / 3)


if __name__ == "__main__":
    main(sys.argv[1:] or ASSIGNMENTS)
