"""Grade on a folder of tests with algograder and with pytest. Print the ratios. Linux only."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import mean

from measuring import GRADER, ROOT, begin, measure, report, show

CLASS_SIZE, TURNS = 30, 3
# pytest as one would install it for these tests: with Hypothesis's plugin, and no other.
PYTEST = (sys.executable, "-m", "pytest", "-q", "-c", os.devnull, "-p", "no:xdist", "--rootdir=.")


def tasks(scratch):
    """Yield each one's title and folder, the file that students change, and a slip in it."""
    measure(GRADER, "new", "brackets", "--kind", "tests", cwd=scratch)
    yield "The scaffold", scratch / "brackets", "brackets.py", ("not closers\n", "True\n")
    search = shutil.copytree(ROOT / "examples/search", scratch / "search")
    for declared in ("checks.py", "assignment.yaml"):  # pytest has no such check to run.
        (search / declared).unlink()
    yield "examples/search", search, "search.py", ("cost + step + ", "")


def write_class(task, folder, file, slip):
    for number in range(CLASS_SIZE):
        student = folder / f"sample_{number}"
        if (task / "solution").is_dir():
            shutil.copytree(task / "solution", student)
        else:
            student.mkdir(parents=True)
            shutil.copy(task / "solution.py", student / file)
        text = (student / file).read_text()
        text = text.replace(*slip) if slip and number % 2 else text
        (student / file).write_text(f"{text}\nNUMBER = {number}\n")  # Equal work is run only once.


def with_pytest(task, student):
    path = os.pathsep.join(map(str, [student, task / "given_files"]))
    # Or Hypothesis would replay the last student's failure.
    shutil.rmtree(Path(os.environ["HYPOTHESIS_STORAGE_DIRECTORY"], "examples"), ignore_errors=True)
    return measure(*PYTEST, "tests", cwd=task, env=os.environ | {"PYTHONPATH": path}).cpu


def main():
    begin()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = str(scratch / "hypothesis")
        for title, task, file, slip in tasks(scratch):
            measure(GRADER, "show", task)  # Builds its suite.
            for kind, edit in ("all right", None), ("half wrong", slip):
                print(f"\n{title}, a class of {CLASS_SIZE}, {kind}: CPU seconds per submission")
                write_class(task, folder := scratch / f"{task.name} {kind}", file, edit)
                students, ours, theirs = sorted(folder.iterdir()), [], []
                with_pytest(task, students[0])  # Writes its bytecode.
                for turn in range(TURNS):
                    out = scratch / f"{folder.name} {turn}"
                    run = measure(GRADER, "grade", task, folder, "--out", out, "--jobs", 1)
                    ours.append(run.cpu / CLASS_SIZE)
                    theirs += (with_pytest(task, each) for each in students[turn::TURNS])
                show("algograder, confined, with HTML", mean(ours))
                show("plain pytest", mean(theirs))
                report("algograder over plain pytest", mean(ours) / mean(theirs), most=1)


if __name__ == "__main__":
    main()
