"""Compare grading right work on each built-in assignment with simply calling it. Linux only.

Arguments choose among the assignments.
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
from measuring import GRADER, begin, measure, report

from grader import load_suite
from grader._model.values.codec import decode

CLASS_SIZE = 6


def bare_calls(suite):
    """Time only the calls, on inputs that are already in memory."""
    model, seconds = runpy.run_path(suite.assignment.folder / "solution.py"), 0
    for function in suite.stored.functions:
        inputs = [decode(case.args) for c in function.checks for case in (*c.public, *c.fresh)]
        gc.freeze()
        start = time.process_time()
        for args in inputs:
            model[function.name](*args)
        seconds += time.process_time() - start
    return seconds


def graded(name, folder, sandbox):
    out, environment = folder.with_name(sandbox), os.environ | {"ALGOGRADER_SANDBOX": sandbox}
    cost = measure(GRADER, "grade", name, folder, "--out", out, "--jobs", 1, env=environment)
    if {json.loads(path.read_bytes())["score"] for path in out.glob("results/*.json")} != {100}:
        sys.exit(f"the model of {name} lost points in the sandbox {sandbox}")
    return cost.cpu / CLASS_SIZE


def main(names):
    begin()
    measure(GRADER, "doctor", env=os.environ | {"ALGOGRADER_SANDBOX": "wasm"})  # Makes the image.
    suites = {name: load_suite(name) for name in names}
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])
    print(f"\nThe model, in a class of {CLASS_SIZE}: CPU seconds per submission")
    for name, suite in suites.items():
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "class")
            for number in range(CLASS_SIZE):
                write_sample(folder / f"sample_{number}", suite.assignment)
            bare = bare_calls(suite)
            native, wasm = graded(name, folder, "native"), graded(name, folder, "wasm")
        report(f"{name}: native {native:.2f} over bare calls {bare:.2f}", native / bare, most=1.5)
        report(f"{name}: WebAssembly {wasm:.2f} over native", wasm / native, most=3)


if __name__ == "__main__":
    main(sys.argv[1:] or ASSIGNMENTS)
