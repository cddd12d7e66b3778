"""Sample classes for the benchmark: every file differs, in its method, its names or its bug."""

from importlib.resources import files
from itertools import cycle

from grader._authoring.catalogue import MAIN, model_entry, submission_of

ASSIGNMENTS = ("traversals", "ancestors", "knapsack", "queens", "knights_tour", "sudoku")

BACKTRACKING = """
def best_value(values, weights, capacity):
    def search(i, ROOM):
        if i == len(values):
            return 0
        BEST = search(i + 1, ROOM)
        if weights[i] <= ROOM:
            BEST = max(BEST, values[i] + search(i + 1, ROOM - weights[i]))
        return BEST

    return search(0, capacity)
"""
SUBSETS = """
def best_value(values, weights, ROOM, first=0):
    BEST = 0
    for i in range(first, len(values)):
        if weights[i] <= ROOM:
            BEST = max(BEST, values[i] + best_value(values, weights, ROOM - weights[i], i + 1))
    return BEST
"""
TABLE = """
def best_value(values, weights, capacity):
    BEST = [0] * (capacity + 1)
    for value, weight in zip(values, weights):
        for ROOM in range(capacity, weight - 1, -1):
            BEST[ROOM] = max(BEST[ROOM], BEST[ROOM - weight] + value)
    return BEST[capacity]
"""
GREEDY = """
def best_value(values, weights, ROOM):
    BEST = 0
    for value, weight in sorted(zip(values, weights), key=lambda item: KEY):
        if weight <= ROOM:
            BEST, ROOM = BEST + value, ROOM - weight
    return BEST
"""
RIGHT = [BACKTRACKING, SUBSETS, TABLE]
WRONG = [
    GREEDY.replace("KEY", "-item[0] / item[1]"),
    GREEDY.replace("KEY", "-item[0]"),
    GREEDY.replace("KEY", "item[1]"),
    GREEDY.replace("KEY", "0"),
    BACKTRACKING.replace("<= ROOM", "< ROOM"),
    BACKTRACKING.replace("search(0,", "search(min(1, len(values)),"),
    BACKTRACKING.replace("<= ROOM", "<= capacity"),
    SUBSETS.replace("range(first, len(values))", "range(first, len(values) - 1)"),
    SUBSETS.replace("i + 1)", "i + 2)"),
    TABLE.replace("capacity, weight - 1, -1", "weight, capacity + 1"),
]


def write_class(folder, size, *, wrong_every=0):
    """Write a folder for each student, and return the names of those whose work is wrong."""
    right, wrong, wrong_names = cycle(RIGHT), cycle(WRONG), set()
    for number in range(size):
        student = folder / f"sample_{number:05}"
        is_wrong = wrong_every and number % wrong_every == 0
        source = next(wrong if is_wrong else right)
        source = source.replace("BEST", f"best_{number}").replace("ROOM", f"room_{number}")
        student.mkdir(parents=True)
        (student / "submission.py").write_text(source.lstrip())
        wrong_names |= {student.name} if is_wrong else set()
    return wrong_names


def write_knapsack_class(folder, size):
    """Write right work on all of `knapsack`: a recursion and a stack, in turns."""
    for number, sample in zip(range(size), cycle(("backtracks", "keeps_a_stack")), strict=False):
        source = (files("grader_samples") / "knapsack" / f"{sample}.py").read_text()
        (student := folder / f"sample_{number:05}").mkdir(parents=True)
        (student / "submission.py").write_text(f"{source}\nAUTHOR = {number}\n")


def write_sample(folder, assignment, mistake=None):
    """Write a built-in assignment's model, with the functions of any known mistake."""
    entry = model_entry(assignment, ())
    if mistake:
        entry = entry._replace(
            path=mistake, source=f"from solution import *\n{mistake.read_text()}"
        )
    entry = entry._replace(
        source=f"{entry.source}\nAUTHOR = {folder.name!r}\n"
    )  # Or it is run once.
    for file, content in submission_of(assignment, entry).files.items():
        file = f"{assignment.name}.py" if file == MAIN else file
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(content)
