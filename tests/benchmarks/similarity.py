"""What `grader similar` costs beside grading, and whether it finds copies in a large class.

Each sample submission is a knapsack solution with its statements varied at random, so that the
class has far more distinct code than its few originals. Grading is timed on a sample.
"""

import ast
import csv
import os
import random
import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace

from grader._classroom.folder import ClassFolder, Graded

ROOT = Path(__file__).parents[2]
SAMPLE, COPIES = 6, 10
GRADED = "knapsack"


def run(*arguments):
    """Return the CPU seconds of a command with its children, and its peak memory in MB."""
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    process = os.posix_spawn(sys.executable, command, os.environ, file_actions=quiet)
    _, status, usage = os.wait4(process, 0)
    assert status == 0, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def grade_sample(folder):
    """Return the CPU seconds that one more submission costs."""
    model = (ROOT / "examples/sample_class" / GRADED / "backtracks.py").read_text()
    (folder / "class").mkdir()
    command = ("grade", GRADED, folder / "class", "--out", folder / "graded", "--jobs=1")
    for number in range(SAMPLE + 1):
        (folder / f"class/sample{number}.py").write_text(f"{model}# {number}\n")
        if not number:
            run(*command)  # Builds the suite.
            idle, _ = run(*command)
    return (run(*command)[0] - idle) / SAMPLE


def expression(chance, depth=3):
    if not depth:
        return chance.choice(["a", "1", "a.b", "[]", "None"])
    forms = ("{} + {}", "{}[{}]", "f({}, {})", "({} < {})", "({} or {})", "[{} for a in {}]")
    return chance.choice(forms).format(*(expression(chance, chance.randrange(depth)) for _ in "ab"))


def varied(source, chance):
    lines = source.split("\n")
    for _ in range(len(lines) // 4):
        lines.insert(chance.randrange(len(lines)), f"a = {expression(chance)}")
    return "\n".join(lines)


def write_class(folder, graded, size):
    """The first students each have a copy among the last, with other names and comments."""
    chance = random.Random(size)
    paths = sorted(ROOT.glob("assignments/knapsack/alternatives/*.py"))
    originals = [ast.unparse(ast.parse(path.read_text())) for path in paths]
    sources = [varied(chance.choice(originals), chance) for _ in range(size - COPIES)]
    sources += [s.replace("weights", "w").replace("\n", " # Mine.\n") for s in sources[:COPIES]]
    result = graded.required_result("sample0")
    assert result.score == result.max_score
    for number, source in enumerate(sources):
        folder.store(replace(result, student=str(number), sources={"a.py": source}))
    students = tuple(Graded(str(number), 0) for number in range(size))
    folder.save(replace(graded.finished_record(), students=students))
    return sum(map(len, sources)) / size


def main():
    with tempfile.TemporaryDirectory() as name:
        grading = grade_sample(root := Path(name))
        print(f"Grading {GRADED}: {grading:.2f} CPU s a submission, on a sample of {SAMPLE}")
        for size in (1_000, 10_000):
            folder = ClassFolder(root / str(size))
            length = write_class(folder, ClassFolder(root / "graded"), size)
            seconds, memory = run("similar", folder.path)
            with (folder.path / "similar.csv").open() as file:
                first = list(csv.reader(file))[1 : COPIES + 1]
            found = sum(int(other) - int(student) == size - COPIES for student, other, _ in first)
            print(
                f"{size:,} submissions of {length:,.0f} characters: {seconds:.1f} CPU s, "
                f"{seconds / size / grading:.1%} of grading them, {memory:.0f} MB; "
                f"{found} of the first {COPIES} pairs are the planted copies"
            )


if __name__ == "__main__":
    main()
