"""Grade the same files with algograder and with its peers, and print the ratios. Linux only."""

import csv
import json
import os
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from classes import write_class, write_knapsack_class
from measuring import GRADER, RELEASE, ROOT, begin, measure, released_grader, report, show

from grader import load_suite
from grader._model.values.codec import decode

HERE = Path(__file__).resolve().parent
SMALL, HARNESSES = HERE / "five_checks", HERE / "harnesses"
PEERS = ROOT / ".venv-peers"
NAMES = "gradescope-utils", "check50", "pytest"
SMALL_CLASS, KNAPSACK_CLASS, LARGE_CLASS, TURNS = 200, 20, 1000, 5
SAMPLE = 20  # The submissions that a peer grades. It holds each kind of bug once.


class Task(NamedTuple):
    folder: Path
    inputs: Path  # By check, as JSON.


def task_of(assignment, scratch):
    suite = load_suite(assignment)
    checks = (check for function in suite.stored.functions for check in function.checks)
    inputs = scratch / f"{suite.assignment.name}.json"
    inputs.write_text(json.dumps({c.id: [decode(case.args) for case in c.cases] for c in checks}))
    return Task(suite.assignment.folder, inputs)


def grade_class(assignment, folder, out, wrong=(), cores=2, grader=GRADER):
    everywhere = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(everywhere)[:cores])  # Or one job's workers would use a second.
    cost = measure(grader, "grade", assignment, folder, "--out", out, "--jobs", cores)
    os.sched_setaffinity(0, everywhere)
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        lost = {row["student"] for row in csv.DictReader(file) if float(row["score"]) < 100}
    if lost != set(wrong):
        sys.exit(f"algograder misjudged {sorted(lost ^ set(wrong))}")
    return cost


def run_peer(peer, student, task):
    """Return the cost of one submission, and whether it got full marks."""
    path = os.pathsep.join(map(str, [".", HARNESSES, task.folder, ROOT]))
    options = {
        "cwd": student,
        "env": os.environ | {"PYTHONPATH": path, "BENCHMARK_INPUTS": str(task.inputs)},
    }
    python = PEERS / "bin/python"
    if peer == "gradescope-utils":
        cost = measure(python, HARNESSES / "with_gradescope_utils.py", **options)
        return cost, all(test["score"] for test in json.loads(cost.output)["tests"])
    if peer == "check50":
        cost = measure(
            python, "-m", "check50", "--dev", HARNESSES / "check50_checks", "-o", "json", **options
        )
        return cost, all(check["passed"] for check in json.loads(cost.output)["results"])
    alone = ["-c", os.devnull, "--noconftest", "-p", "no:cacheprovider"]
    cost = measure(python, "-m", "pytest", "-q", *alone, HARNESSES / "with_pytest.py", **options)
    return cost, " passed" in cost.output and " failed" not in cost.output


def peer_costs(peer, folder, task, wrong, turn):
    """Run this turn's share of the peer's sample."""
    students = sorted(folder.iterdir())[:SAMPLE]
    if not turn:
        run_peer(peer, students[0], task)  # Writes its bytecode.
    for student in students[turn::TURNS]:
        cost, right = run_peer(peer, student, task)
        if right == (student.name in wrong):
            sys.exit(f"{peer} misjudged {student.name}")
        yield cost.cpu


def own_cost(folder, task):
    students = [runpy.run_path(s / "submission.py") for s in sorted(folder.iterdir())[:6]]
    checks = json.loads(task.inputs.read_text())
    start = time.process_time()
    for student in students:
        for check, inputs in checks.items():
            function = student[check.partition(".")[0]]
            for args in inputs:
                function(*args)
    return (time.process_time() - start) / len(students)


def against_peers(task, folder, wrong, least):
    """`least` has, for some peers, how many times faster we must be."""
    size = len([*folder.iterdir()])
    print(f"\n{folder.name}, a class of {size}: CPU seconds per submission")
    ours, own, before, theirs = [], [], [], {peer: [] for peer in NAMES}
    for turn in range(TURNS):  # In turns, so that the machine's moods fall on all alike.
        # On one core, as the peers run: CPU time swells when a core's twin is busy.
        out = folder.with_name(f"{folder.name} {turn}")
        ours.append(grade_class(task.folder, folder, out / "now", wrong, 1).cpu / size)
        own.append(own_cost(folder, task))
        if wrong:
            run = grade_class(task.folder, folder, out / "before", wrong, 1, released_grader())
            before.append(run.cpu / size)
        for peer, costs in theirs.items():
            costs += peer_costs(peer, folder, task, wrong, turn)
    show("algograder, confined, with HTML", mean(ours))
    if wrong:
        report(f"over {RELEASE}'s {mean(before):.4f}", mean(ours) / mean(before), most=2 / 3)
    else:
        show("of which the students' own code", mean(own))
    for peer, costs in theirs.items():
        show(peer, mean(costs))
        if peer in least:
            report(f"times faster than {peer}", mean(costs) / mean(ours), least=least[peer])


def start_up(student, task):
    print("\nOne submission of the small task: median of 15, in turns")
    ours, theirs = [], []
    for _ in range(15):
        ours.append(measure(GRADER, "check", task.folder, student))
        theirs.append(run_peer("check50", student, task)[0])
    for clock in ("cpu", "wall"):
        mine, other = (median(getattr(cost, clock) for cost in runs) for runs in (ours, theirs))
        report(
            f"grader check ({mine:.2f} s) over check50 ({other:.2f} s), {clock}",
            mine / other,
            most=1,
        )


def large_class(scratch):
    print(f"\nA class of {LARGE_CLASS:,}")
    folder = scratch / "large"
    write_class(folder, LARGE_CLASS)
    one, two = (grade_class(SMALL, folder, scratch / f"large {n}", cores=n) for n in (1, 2))
    report(
        f"wall time of one core ({one.wall:.1f} s) over two ({two.wall:.1f} s)",
        one.wall / two.wall,
        least=1.7,
    )
    again = grade_class(SMALL, folder, scratch / "large 2")
    report(
        f"CPU time of a rerun ({again.cpu:.2f} s) over the first run",
        again.cpu / two.cpu,
        most=0.05,
    )


def install_peers():
    if not (PEERS / "bin/check50").exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
        subprocess.run(
            [PEERS / "bin/python", "-m", "pip", "install", "--quiet", *NAMES], check=True
        )
    listed = json.loads(measure(PEERS / "bin/python", "-m", "pip", "list", "--format=json").output)
    return [f"{p['name']} {p['version']}" for p in listed if p["name"] in NAMES]


def main():
    begin()
    print(", ".join(install_peers()))
    measure(released_grader(), "show", SMALL)  # Builds its suite.
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        knapsack, small = task_of("knapsack", scratch), task_of(SMALL, scratch)
        write_knapsack_class(folder := scratch / "knapsack, all right", KNAPSACK_CLASS)
        against_peers(knapsack, folder, (), dict.fromkeys(NAMES, 1))
        write_class(right := scratch / "The small task, all right", SMALL_CLASS)
        against_peers(small, right, (), {"gradescope-utils": 3})
        folder = scratch / "The small task, half wrong"
        against_peers(small, folder, write_class(folder, SMALL_CLASS, wrong_every=2), {})
        start_up(min(right.iterdir()), small)
        large_class(scratch)


if __name__ == "__main__":
    main()
