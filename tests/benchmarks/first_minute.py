"""Time a first use, with an empty cache, against an earlier release. Linux only.

Arguments choose among the assignments and `demo`. Times are those that a student waits.
"""

import os
import sys
import tempfile
from pathlib import Path

from measuring import GRADER, RELEASE, begin, measure, released_grader, report

from grader._assignments.finding import find_assignment
from grader._authoring.catalogue import MAIN, model_entry, submission_of

# For `--only`, the function of each assignment that takes longest to build.
SLOWEST = {
    "traversals": "dfs_post_order",
    "ancestors": "ancestor_queries",
    "knapsack": "best_value",
    "queens": "is_solution",
    "knights_tour": "is_tour",
    "sudoku": "minimize",
}


def compare(what, arguments, least, release):
    times = []
    for grader in (release, GRADER):
        with tempfile.TemporaryDirectory() as empty:
            environment = os.environ | {"ALGOGRADER_CACHE": str(Path(empty, "cache"))}
            times.append(measure(grader, *arguments, cwd=empty, env=environment).wall)
    report(f"{what}: {times[0]:.1f} s, now {times[1]:.1f} s", times[0] / times[1], least=least)


def write_work(folder, name, *, is_right):
    """Write the model, or the model with the first known mistake of one function."""
    assignment, functions = find_assignment(name), [SLOWEST[name]]
    entry = model_entry(assignment, functions)
    if not is_right:
        texts = (path.read_text() for path in sorted(assignment.folder.glob("mistakes/[!_]*.py")))
        source = next(text for text in texts if f"def {SLOWEST[name]}(" in text)
        path = assignment.folder / "mistakes" / "wrong.py"
        entry = entry._replace(path=path, source=f"from solution import *\n{source}")
    for file, content in submission_of(assignment, entry).files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(content)
    return folder / MAIN


def main(chosen):
    begin()
    release = released_grader()
    print(f"\nWith an empty cache: times faster than {RELEASE}")
    for name in (name for name in SLOWEST if name in chosen):
        for kind in ("right", "wrong"):
            with tempfile.TemporaryDirectory() as folder:
                check = ["check", name, write_work(Path(folder), name, is_right=kind == "right")]
                compare(f"{name}, {kind}, --only", [*check, "--only", SLOWEST[name]], 3, release)
                compare(f"{name}, {kind}, whole", check, 2, release)
    if "demo" in chosen:
        compare("demo", ["demo"], 2, release)


if __name__ == "__main__":
    main(sys.argv[1:] or [*SLOWEST, "demo"])
