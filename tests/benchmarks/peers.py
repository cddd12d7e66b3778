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

from classes import write_class
from measuring import GRADER, RELEASE, begin, measure, released_grader, report, show

from grader import load_suite
from grader._model.values.codec import decode

HERE = Path(__file__).resolve().parent
TASK, HARNESSES = HERE / "five_checks", HERE / "harnesses"
PEERS = HERE.parents[1] / ".venv-peers"
CLASS_SIZE, LARGE_CLASS, TURNS = 200, 1000, 5
SAMPLE = {"gradescope-utils": 60, "check50": 20, "pytest": 20}  # 20 holds each kind of bug once.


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


def against_peers(scratch, inputs):
    release = released_grader()
    measure(release, "show", TASK)  # Builds its suite.
    for title, every, targets in (
        ("all right", 0, {"gradescope-utils": 4, "check50": None, "pytest": 40}),
        ("half wrong", 2, {"pytest": 30}),
    ):
        print(f"\nA class of {CLASS_SIZE}, {title}: CPU seconds per submission")
        folder = scratch / title
        wrong = write_class(folder, CLASS_SIZE, wrong_every=every)
        ours, own, before, theirs = [], [], [], {peer: [] for peer in targets}
        for turn in range(TURNS):  # In turns, so that the machine's moods fall on all alike.
            # On one core, as the peers run: CPU time swells when a core's twin is busy.
            run = grade_class(TASK, folder, scratch / f"{title} {turn}", wrong, cores=1)
            ours.append(run.cpu / CLASS_SIZE)
            if not wrong:
                own.append(own_cost(folder, inputs))
                run = grade_class(TASK, folder, scratch / f"before {turn}", (), 1, release)
                before.append(run.cpu / CLASS_SIZE)
            for peer, costs in theirs.items():
                costs += peer_costs(peer, folder, inputs, wrong, turn)
        show("algograder, confined, with HTML", mean(ours))
        if own:
            show("of which the students' own code", mean(own))
            now, then = (mean(costs) - mean(own) for costs in (ours, before))
            what = f"the rest ({now * 1000:.1f} ms) over {RELEASE}'s ({then * 1000:.1f} ms)"
            report(what, now / then, most=10 / 16)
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
    begin()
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


if __name__ == "__main__":
    main()
