"""What the catalogues' slow and wrong solutions are told."""

import pytest

from grader import grade, load_suite, submission_from
from grader._authoring.authoring import authoring_of
from grader._authoring.catalogue import function_names, submission_of

pytestmark = pytest.mark.slow

# For each slow solution, a piece of every line that would be a true answer.
HOT_LINES = {
    "ancestors": {
        "climbs_for_each_query": ["while v != u"],
        "joins_lists": ["order += "],
        "prepares_for_each_number": ["set(divisors)"],
        "rescans_children": ["child = next("],
        "searches_for_each_query": ["while waiting", "waiting += "],
        "sets_of_ancestors": ["| {child}"],
        "tries_every_divisor": ["for divisor in divisors"],
    },
    "knapsack": {
        "every_subset": ["for subset in"],
        "table_by_capacity": ["range(capacity + 1)", "[0] * (capacity + 1)"],
    },
    "knights_tour": {
        "backtracks_in_warnsdorff_order": ["in graph[square]", "sorted(free(", "visit(other)"],
        "plain_backtracking": ["any(visit("],
    },
    "queens": {
        "filters_permutations": ["in permutations(", "in enumerate(columns)"],
        "second_attempt": ["in product(", "for lower in", "for upper in"],
    },
    "sudoku": {
        "first_empty_cell": ["while options", "search(index + 1)"],
        "first_uncovered_column": ["for index, mask in", "search(covered | mask)"],
    },
    "traversals": {
        "copies_the_queue": ["*queue = queue"],
        "joins_lists": ["order += "],
        "queues_once_per_route": ["while queue", "queue.extend("],
        "rescans_for_a_start": ["seen.index(False)"],
        "rescans_neighbours": ["node = next("],
        "visited_list": ["not in seen"],
        "yields_from": ["yield from"],
    },
}
# One is linear on most boards, and gets lost on a few. The other grows with the capacity alone.
WITHOUT_A_CURVE = {"backtracks_in_warnsdorff_order", "table_by_capacity"}


def graded_slow_entries(suite):
    for entry in authoring_of(suite).entries("slow", function_names(suite)):
        submission = submission_of(suite.assignment, entry)
        yield entry.path.stem, grade(suite, submission, only=entry.functions)


@pytest.mark.proof
@pytest.mark.parametrize("name", HOT_LINES)
def test_every_slow_solution_gets_its_hot_line_and_a_steeper_curve(name):
    suite, faults = load_suite(name), []
    sized = {check.id for each in suite.stored.functions for check in each.checks if check.family}
    for stem, result in graded_slow_entries(suite):
        late = [check for check in result.checks if check.status in ("timeout", "memory")]
        assert late, stem
        for check in late:
            hot = [pointer.frame.code for pointer in check.pointers if pointer.id == "hot_line"]
            hot = hot or [frame.code for frame in check.counterexample.traceback[-1:]]
            if not any(piece in code for code in hot for piece in HOT_LINES[name][stem]):
                faults.append((stem, check.id, hot))
            if check.id in sized and stem not in WITHOUT_A_CURVE and not is_worse(check.growth):
                faults.append((stem, check.id, check.growth))
    assert faults == []


def is_worse(growth):
    """Two exponential searches get no names, so compare the counts."""
    return growth and growth.steps[-1] > 2 * growth.model_steps[len(growth.steps) - 1]


def hints(name, function, source):
    submission = submission_from("sample", {f"{name}.py": source.encode()})
    checks = grade(load_suite(name), submission, only=[function]).checks
    return " ".join(check.diagnosis.hint for check in checks if check.diagnosis)


FROM_THE_END = """
def best_value(values, weights, capacity):
    def search(item, room):
        if item < 0 or not room:
            return 0
        left = room - weights[item]
        taking = values[item] + search(item - 1, left) if left >= 0 else 0
        return max(taking, search(item - 1, room))
    return search(len(values) - 1, capacity)
"""
THREE_WIDE = """
def solve(grid):
    side = int(len(grid) ** 0.5)
    givens = [(r, c, digit) for r, row in enumerate(grid) for c, digit in enumerate(row) if digit]
    for unit in (lambda r, c: r, lambda r, c: c, lambda r, c: (r // side, c // side)):
        if len({(unit(r, c), digit) for r, c, digit in givens}) < len(givens):
            return None
    return fill(grid)

def fill(grid):
    size = len(grid)
    for place in range(size * size):
        row, col = divmod(place, size)
        if grid[row][col]:
            continue
        used = {*grid[row], *(line[col] for line in grid)}
        used |= {grid[row - row % 3 + k // 3][col - col % 3 + k % 3] for k in range(9)}
        for digit in sorted({*range(1, size + 1)} - used):
            grid[row][col] = digit
            if fill(grid):
                return grid
        grid[row][col] = 0
        return None
    return grid
"""


def test_a_mistake_made_from_the_last_item_gets_its_hint():
    assert "A full knapsack" in hints("knapsack", "best_value", FROM_THE_END)


def test_boxes_that_run_off_the_grid_get_their_hint_and_other_crashes_do_not():
    assert "3×3 only" in hints("sudoku", "solve", THREE_WIDE)
    assert hints("sudoku", "solve", "def solve(grid):\n    return grid[len(grid)]") == ""
