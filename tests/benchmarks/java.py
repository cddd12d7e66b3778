"""The CPU time of grading right functions and classes in Java, beside that of only compiling them.

Usage: python tests/benchmarks/java.py [STUDENTS]

The suite is built first. Grading then includes the grader's start, and writing every report.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from measuring import GRADER, ROOT, begin, measure, report, show

TASKS = {
    "Deque": (ROOT / "examples/generic_deque", "alternatives/linked.java"),
    "Knapsack": (ROOT / "assignments/knapsack", "alternatives/plain.java"),
}


def compiling(files):
    return sum(measure("javac", "-d", file.parents[2] / "classes", file).cpu for file in files)


def compare(root, name, size):
    (assignment, sample), course = TASKS[name], root / "course.yaml"
    course.write_text(json.dumps({"extends": str(assignment), "languages": ["java"]}))
    files = [root / f"class/s{n}/{name}.java" for n in range(size)]
    for number, file in enumerate(files):
        file.parent.mkdir(parents=True)
        file.write_text(f"{(assignment / sample).read_text()}// {number}\n")  # No two are equal.
    environment = os.environ | {"ALGOGRADER_CACHE": str(root / "cache")}
    first = measure(GRADER, "check", course, files[0], env=environment)
    # Half before ours and half after, as a machine's load changes what the same work costs.
    plain = compiling(files[::2])
    grading = "grade", course, root / "class", "--out", root / "out", "-j1"
    ours = measure(GRADER, *grading, env=environment).cpu
    plain += compiling(files[1::2])
    results = [json.loads(path.read_bytes()) for path in root.glob("out/results/*.json")]
    assert [result["score"] for result in results] == [100] * size
    print(f"{name}, {size} students, CPU seconds")
    show("the first check, with an empty cache", first.cpu)
    show("plain javac, for each student", plain / size)
    show("algograder, for each student", ours / size)
    report("times javac", ours / plain, most=2.5)


def main(size=20):
    begin()
    for name in TASKS if shutil.which("javac") else ():
        with tempfile.TemporaryDirectory() as root:
            compare(Path(root), name, size)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
