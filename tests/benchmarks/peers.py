"""Grade the same files with algograder and with its peers, and print the ratios. Linux only.

CPU time is that of a command and of every process that it starts, orphans included.
"""

import contextlib
import csv
import ctypes
import json
import os
import platform
import resource
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from classes import write_class

from grader import load_suite
from grader._model.values.codec import decode

HERE = Path(__file__).resolve().parent
TASK, HARNESSES = HERE / "five_checks", HERE / "harnesses"
PEERS = HERE.parents[1] / ".venv-peers"
GRADER = Path(sys.executable).with_name("grader")
CLASS_SIZE, LARGE_CLASS, TURNS = 200, 1000, 5
SAMPLE = {"gradescope-utils": 60, "check50": 20, "pytest": 20}  # 20 holds each kind of bug once.
ASSIGNMENTS = ("traversals", "ancestors", "knapsack", "queens", "knights_tour", "sudoku")
PR_SET_CHILD_SUBREAPER = 36


class Cost(NamedTuple):
    cpu: float
    wall: float
    output: str


def measure(*arguments, **options):
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(
        list(map(str, arguments)), capture_output=True, text=True, check=False, **options
    )
    wall = time.perf_counter() - start
    with contextlib.suppress(ChildProcessError):
        while os.wait():
            pass
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode > 1:
        sys.exit(f"{arguments} failed:\n{done.stdout}{done.stderr}")
    return Cost(sum(after[:2]) - sum(before[:2]), wall, done.stdout)


def grade_class(assignment, folder, out, wrong=(), cores=2):
    everywhere = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(everywhere)[:cores])  # Or one job's workers would use a second.
    cost = measure(GRADER, "grade", assignment, folder, "--out", out, "--jobs", cores)
    os.sched_setaffinity(0, everywhere)
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        lost = {row["student"] for row in csv.DictReader(file) if float(row["score"]) < 100}
    if lost != set(wrong):
        sys.exit(f"algograder misjudged {sorted(lost ^ set(wrong))}")
    return cost


def run_peer(peer, student, inputs):
    """Return the cost of one submission, and whether it got full marks."""
    path = os.pathsep.join([".", str(TASK)])
    options = {
        "cwd": student,
        "env": os.environ | {"PYTHONPATH": path, "BENCHMARK_INPUTS": str(inputs)},
    }
    python = PEERS / "bin/python"
    if peer == "gradescope-utils":
        cost = measure(python, HARNESSES / "with_gradescope_utils.py", **options)
        return cost, json.loads(cost.output)["score"] == 100
    if peer == "check50":
        cost = measure(
            python, "-m", "check50", "--dev", HARNESSES / "check50_checks", "-o", "json", **options
        )
        return cost, all(check["passed"] for check in json.loads(cost.output)["results"])
    alone = ["-c", os.devnull, "--noconftest", "-p", "no:cacheprovider"]
    cost = measure(python, "-m", "pytest", "-q", *alone, HARNESSES / "with_pytest.py", **options)
    return cost, "5 passed" in cost.output


def peer_costs(peer, folder, inputs, wrong, turn):
    """Run this turn's share of the peer's sample."""
    students = sorted(folder.iterdir())[: SAMPLE[peer]]
    if not turn:
        run_peer(peer, students[0], inputs)  # Writes its bytecode.
    for student in students[turn::TURNS]:
        cost, right = run_peer(peer, student, inputs)
        if right == (student.name in wrong):
            print(f"  ({peer} misjudged {student.name})")
        yield cost.cpu


def own_cost(folder, inputs):
    students = sorted(folder.iterdir())[:30]
    functions = [runpy.run_path(s / "submission.py")["best_value"] for s in students]
    calls = [args for check in json.loads(inputs.read_text()) for args in check]
    start = time.process_time()
    for function in functions:
        for args in calls:
            function(*args)
    return (time.process_time() - start) / len(students)


def report(what, value, *, least=None, most=None):
    met = value >= least if least else value <= most
    target = f"at least {least}" if least else f"at most {most}"
    print(f"  {what:58}{value:8.3f}   {target:14}{'met' if met else 'MISSED'}", flush=True)


def show(what, seconds):
    print(f"  {what:58}{seconds:8.4f}", flush=True)


def against_peers(scratch, inputs):
    for title, every, targets in (
        ("all right", 0, {"gradescope-utils": 3, "check50": None, "pytest": 40}),
        ("half wrong", 2, {"pytest": 30}),
    ):
        print(f"\nA class of {CLASS_SIZE}, {title}: CPU seconds per submission")
        folder = scratch / title
        wrong = write_class(folder, CLASS_SIZE, wrong_every=every)
        ours, own, theirs = [], [], {peer: [] for peer in targets}
        for turn in range(TURNS):  # In turns, so that the machine's moods fall on all alike.
            # On one core, as the peers run: CPU time swells when a core's twin is busy.
            run = grade_class(TASK, folder, scratch / f"{title} {turn}", wrong, cores=1)
            ours.append(run.cpu / CLASS_SIZE)
            own += [] if wrong else [own_cost(folder, inputs)]
            for peer, costs in theirs.items():
                costs += peer_costs(peer, folder, inputs, wrong, turn)
        show("algograder, confined, with HTML", mean(ours))
        if own:
            show("of which the students' own code", mean(own))
        for peer, target in targets.items():
            show(peer, mean(theirs[peer]))
            if target:
                report(f"times faster than {peer}", mean(theirs[peer]) / mean(ours), least=target)


def start_up(scratch, inputs):
    print("\nOne submission: median of 15, in turns")
    student = scratch / "all right/sample_00000"
    ours, theirs = [], []
    for _ in range(15):
        ours.append(measure(GRADER, "check", TASK, student))
        theirs.append(run_peer("check50", student, inputs)[0])
    for clock in ("cpu", "wall"):
        mine, other = (median(getattr(cost, clock) for cost in runs) for runs in (ours, theirs))
        report(
            f"grader check ({mine:.2f} s) over check50 ({other:.2f} s), {clock}",
            mine / other,
            most=1,
        )
    report(
        "grader --help, seconds",
        median(measure(GRADER, "--help").wall for _ in range(15)),
        most=0.15,
    )


def large_class(scratch):
    print(f"\nA class of {LARGE_CLASS:,}")
    folder = scratch / "large"
    write_class(folder, LARGE_CLASS)
    one, two = (grade_class(TASK, folder, scratch / f"large {n}", cores=n) for n in (1, 2))
    report(
        f"wall time of one core ({one.wall:.1f} s) over two ({two.wall:.1f} s)",
        one.wall / two.wall,
        least=1.7,
    )
    again = grade_class(TASK, folder, scratch / "large 2")
    report(
        f"CPU time of a rerun ({again.cpu:.2f} s) over the first run",
        again.cpu / two.cpu,
        most=0.05,
    )


def each_assignment(scratch, size=6):
    print(f"\nThe model, in a class of {size}: CPU seconds per submission")
    for name in ASSIGNMENTS:
        model = load_suite(name).assignment.folder / "solution.py"
        library = HERE.parents[1] / "reference_solutions"
        for number in range(size):
            student = scratch / name / f"sample_{number}"
            shutil.copytree(library, student / library.name, ignore=shutil.ignore_patterns("*.pyc"))
            shutil.copy(model, student / f"{name}.py")
        show(name, grade_class(name, scratch / name, scratch / f"{name} out").cpu / size)


def install_peers():
    if not (PEERS / "bin/check50").exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
        packages = ["gradescope-utils", "pytest", "hypothesis", "check50"]
        subprocess.run(
            [PEERS / "bin/python", "-m", "pip", "install", "--quiet", *packages], check=True
        )
    listed = json.loads(measure(PEERS / "bin/python", "-m", "pip", "list", "--format=json").output)
    return [f"{p['name']} {p['version']}" for p in listed if p["name"] in (*SAMPLE, "hypothesis")]


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Every tool starts as an installed one does.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    processor = next(
        (line.split(": ")[1] for line in lines if "model name" in line), platform.machine()
    )
    system = f"Linux {platform.release()}, Python {platform.python_version()}"
    print(f"{processor}, {os.cpu_count()} cores, {system}")
    print(", ".join(install_peers()))
    (function,) = load_suite(TASK).stored.functions
    cases = [[decode(case.args) for case in (*c.public, *c.fresh)] for c in function.checks]
    if min(map(len, cases)) < 100:
        sys.exit("a check of the task has fewer than 100 inputs")
    with tempfile.TemporaryDirectory() as name:
        scratch, inputs = Path(name), Path(name, "inputs.json")
        inputs.write_text(json.dumps([check[:100] for check in cases]))
        against_peers(scratch, inputs)
        start_up(scratch, inputs)
        large_class(scratch)
        each_assignment(scratch)


if __name__ == "__main__":
    main()
