"""The CPU time of grading a class of right programs, beside a plain compile-and-run loop.

Usage: python tests/benchmarks/programs.py [STUDENTS]

Both sides get the same files and cases. Ours starts with an empty cache, and writes every report.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

CASES = 20
CPP = """#include <bits/stdc++.h>
using namespace std;
int main() {
    int n; cin >> n;
    vector<long long> NAME(n);
    for (auto &x : NAME) cin >> x;
    sort(NAME.begin(), NAME.end());
    for (auto x : NAME) cout << x << "\\n";
}
"""
JAVA = """import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long[] NAME = new long[in.nextInt()];
        for (int i = 0; i < NAME.length; i++) NAME[i] = in.nextLong();
        Arrays.sort(NAME);
        for (long x : NAME) System.out.println(x);
    }
}
"""
PYTHON = "input()\nNAME = sorted(map(int, input().split()))\nprint(*NAME, sep='\\n')\n"
# language: (file, source, how the plain loop compiles it, and runs it)
LANGUAGES = {
    "C++": ("main.cpp", CPP, ["g++", "-std=gnu++17", "-O2", "main.cpp"], ["./a.out"]),
    "Java": ("Main.java", JAVA, ["javac", "Main.java"], ["java", "Main"]),
    "Python": ("main.py", PYTHON, [], [os.path.realpath(sys.executable), "main.py"]),
}
# Runs a command and adopts its orphans, so that the time of every process is counted.
ADOPTING = """
import ctypes, os, subprocess, sys
ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
try:
    while True:
        os.wait()
except ChildProcessError:
    pass
"""


def cpu_seconds(work):
    def used():
        return sum(sum(resource.getrusage(who)[:2]) for who in (0, resource.RUSAGE_CHILDREN))

    start = used()
    work()
    return used() - start


def write_package(folder):
    dice, data = Random(0), folder / "data/secret"
    data.mkdir(parents=True)
    (folder / "problem.yaml").write_text("limits: {time_limit: 2}\n")
    for case in range(CASES):
        numbers = [dice.randrange(10**9) for _ in range(1 + 10 * case)]
        (data / f"{case}.in").write_text(f"{len(numbers)}\n{' '.join(map(str, numbers))}\n")
        (data / f"{case}.ans").write_text("".join(f"{n}\n" for n in sorted(numbers)))


def plain_loop(students, package, compiling, running):
    for student in students:
        if compiling:
            subprocess.run(compiling, cwd=student, check=True)
        for case in package.glob("data/secret/*.in"):
            with case.open() as given:
                output = subprocess.check_output(running, cwd=student, stdin=given)
            assert output.split() == case.with_suffix(".ans").read_bytes().split()


def compare(root, size, file, source, compiling, running):
    package, students = root / "sorting", [root / f"class/s{n}" for n in range(size)]
    write_package(package)
    for student in students:
        student.mkdir(parents=True)
        (student / file).write_text(source.replace("NAME", f"numbers_{student.name}"))
    grading = ["-m", "grader", "grade", package, root / "class", "--out", root / "out", "-j1"]
    command = [sys.executable, "-c", ADOPTING, sys.executable, *grading]
    environment = os.environ | {"ALGOGRADER_CACHE": str(root / "cache")}
    # Half before ours and half after, as a machine's load changes what the same work costs.
    before = cpu_seconds(lambda: plain_loop(students[::2], package, compiling, running))
    ours = cpu_seconds(lambda: subprocess.run(command, env=environment, check=True))
    results = [json.loads(path.read_bytes()) for path in root.glob("out/results/*.json")]
    assert [result["score"] for result in results] == [100] * size
    after = cpu_seconds(lambda: plain_loop(students[1::2], package, compiling, running))
    return ours, before + after


def main(size=30):
    print(f"{size} students, {CASES} cases, CPU seconds\n")
    print("| language | algograder | plain loop | ratio |\n| --- | ---: | ---: | ---: |")
    for language, (file, source, compiling, running) in LANGUAGES.items():
        if compiling and not shutil.which(compiling[0]):
            print(f"| {language} | {compiling[0]} is not installed | | |")
            continue
        with tempfile.TemporaryDirectory() as root:
            ours, plain = compare(Path(root), size, file, source, compiling, running)
        print(f"| {language} | {ours:.1f} | {plain:.1f} | {ours / plain:.2f} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
