"""Time a first use, with an empty cache, against the last release. Linux only.

Arguments choose among the assignments and `demo`. Times are those that a student waits.
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from classes import ASSIGNMENTS, write_sample
from measuring import GRADER, RELEASE, begin, measure, released_grader, report, show

from grader._assignments.finding import find_assignment


def wait(grader, *arguments):
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"ALGOGRADER_CACHE": str(Path(empty, "cache"))}
        return measure(grader, *arguments, cwd=empty, env=environment).wall


def main(chosen):
    begin()
    print("\nWith an empty cache: seconds")
    for name in (name for name in ASSIGNMENTS if name in chosen):
        with tempfile.TemporaryDirectory() as folder:
            write_sample(Path(folder), find_assignment(name))
            show(f"grader check {name}, on right work", wait(GRADER, "check", name, folder))
    if "demo" in chosen:
        turns = [(wait(GRADER, "demo"), wait(released_grader(), "demo")) for _ in range(3)]
        now, then = map(median, zip(*turns, strict=True))
        report(f"grader demo {now:.1f} over {RELEASE}'s {then:.1f}", now / then, most=0.5)


if __name__ == "__main__":
    main(sys.argv[1:] or [*ASSIGNMENTS, "demo"])
