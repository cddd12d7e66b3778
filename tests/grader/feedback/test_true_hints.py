"""A known mistake's hint is given only where it is true of the code, and of the call shown."""

import pytest

from grader import Submission, grade, load_suite


def checks_of(name, function, source, suite=None):
    work = Submission("sample", {f"{name}.py": source.encode()})
    result = grade(suite or load_suite(name), work, only=[function])
    return [check for check in result.checks if check.counterexample]


def test_a_hint_that_rests_on_few_answers_yields_to_a_repair():
    source = """\
def count_solutions(n):
    def go(cols):
        if len(cols) == n:
            return 1
        total = 0
        for c in range(n):
            if all(c != q and abs(c - q) != len(cols) - r for r, q in enumerate(cols)):
                total = go(cols + [c])
        return total
    return go([])
"""
    (check,) = checks_of("queens", "count_solutions", source)
    assert (check.diagnosis, check.pointers[0].frame.line) == (None, 8)


@pytest.mark.slow
@pytest.mark.parametrize("in_a_kit", [False, True])
def test_a_hint_is_not_given_for_a_call_that_its_mistake_passes(in_a_kit, command, tmp_path):
    source = """\
def clash(grid):
    b = 2 if len(grid) == 4 else 3
    seen = [(k, d) for r, row in enumerate(grid) for c, d in enumerate(row) if d
            for k in (("r", r), ("c", c), (r // b, c // b))]
    return len(seen) != len(set(seen))

def solve(grid):
    for row in grid:
        if 0 in row:
            spare = list(range(1, len(grid) + 1))
            for digit in filter(None, row):
                spare.remove(digit)
            at = row.index(0)
            for row[at] in spare:
                if not clash(grid) and solve(grid):
                    return grid
            row[at] = 0
            return None
    return grid
"""
    (tmp_path / "course.yaml").write_text("extends: sudoku\nfunctions: [solve]\nnear_miss: 0")
    if in_a_kit:
        command("kit", "course.yaml", "--out", "kit", cwd=tmp_path)
    suite = load_suite(tmp_path / ("kit/.grader" if in_a_kit else "course.yaml"))
    (check,) = checks_of("sudoku", "solve", source, suite)
    assert (check.status, check.diagnosis) == ("error", None)


@pytest.mark.slow
def test_a_mistake_is_known_however_it_breaks_ties():
    source = """\
JUMPS = [(2, 1), (2, -1), (-2, 1), (-2, -1), (1, 2), (1, -2), (-1, 2), (-1, -2)]

def find_tour(rows, cols, start):
    number = {}
    def visit(r, c, depth):
        if not (0 <= r < rows and 0 <= c < cols) or (r, c) in number:
            return False
        if depth == rows * cols - 1:
            return True
        number[r, c] = depth
        if any(visit(r + dr, c + dc, depth + 1) for dr, dc in JUMPS):
            return True
        del number[r, c]
        return False
    return list(number) if visit(*start, 0) else None
"""
    assert (
        checks_of("knights_tour", "find_tour", source)[0].diagnosis.id == "last_square_never_added"
    )


def test_marks_that_start_at_two_are_not_told_to_start_at_zero():
    source = """\
def pre_marks(children, root):
    marks, stack, count = [0] * len(children), [root], 1
    while stack:
        node = stack.pop()
        count += 1
        marks[node] = count
        stack += reversed(children[node])
    return marks
"""
    hint = checks_of("ancestors", "pre_marks", source)[0].diagnosis.hint
    assert hint.startswith("Each number in your answer is one too high")
