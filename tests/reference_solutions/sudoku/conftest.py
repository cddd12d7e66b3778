from itertools import permutations, product

import pytest


@pytest.fixture(scope="session")
def small_grids():
    """Every full 4×4 grid, from the rules alone."""
    rows = [list(row) for row in permutations([1, 2, 3, 4])]
    bands = [[a, b] for a, b in product(rows, repeat=2) if len({*a[:2], *b[:2]}) == 4]
    grids = [top + bottom for top, bottom in product(bands, repeat=2)]
    return [grid for grid in grids if all(len(set(col)) == 4 for col in zip(*grid, strict=True))]


@pytest.fixture(scope="session")
def is_solution():
    """Judge by the rules, with none of the package's code."""

    def judge(solution, puzzle):
        size = len(puzzle)
        height, width = {
            1: (1, 1),
            4: (2, 2),
            6: (2, 3),
            8: (2, 4),
            9: (3, 3),
            12: (3, 4),
            16: (4, 4),
        }[size]
        cells = list(product(range(size), repeat=2))
        keys = (lambda r, c: r, lambda r, c: c, lambda r, c: (r // height, c // width))
        return (
            all(1 <= solution[r][c] <= size for r, c in cells)
            and all(puzzle[r][c] in (0, solution[r][c]) for r, c in cells)
            and all(len({(key(r, c), solution[r][c]) for r, c in cells}) == size**2 for key in keys)
        )

    return judge
