"""Every right answer to `minimize`, so that its judge has nothing to search for."""

from reference_solutions.sudoku import another_solution, solve

from .grids import Grid, blanked, cells
from .judges import cell_mask


def minimal_puzzles(puzzle: Grid) -> list[int]:
    """List the minimal subsets of the givens that leave one solution, each as a `cell_mask`.

    A subset that allows a rival solution must gain a given on which the rival differs. Growing
    subsets in that way, smallest first, reaches every minimal one before any that contains it.
    """
    solution = solve(puzzle)
    if solution is None:
        raise ValueError("the puzzle has no solution")
    places, everything = cells(len(puzzle)), cell_mask(puzzle)
    rivals: list[int] = []  # For each rival found so far, the givens that rule it out.

    def rival_allowed_by(kept: int) -> int | None:
        for rival in rivals:
            if not rival & kept:
                return rival
        removed = [cell for bit, cell in enumerate(places) if not kept >> bit & 1]
        if (other := another_solution(blanked(puzzle, removed), solution)) is None:
            return None
        agreeing = [(row, col) for row, col in places if other[row][col] == solution[row][col]]
        rivals.append(cell_mask(blanked(puzzle, agreeing)))
        rivals.sort(key=int.bit_count)
        return cell_mask(blanked(puzzle, agreeing))

    level = {sum(given for given in _bits(everything) if rival_allowed_by(everything - given))}
    minimal: list[int] = []
    while level:
        larger = set()
        for kept in sorted(level):
            if (rival := rival_allowed_by(kept)) is None:
                minimal.append(kept)
            else:
                larger |= {kept | given for given in _bits(rival)}
        level = {kept for kept in larger if not any(core & kept == core for core in minimal)}
    return minimal


def _bits(mask: int) -> list[int]:
    return [1 << bit for bit in range(mask.bit_length()) if mask >> bit & 1]
