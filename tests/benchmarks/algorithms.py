"""Compare reference algorithms by CPU time, as ratios within one run.

Usage: python tests/benchmarks/algorithms.py
"""

import os
import time
from pathlib import Path
from statistics import median

from reference_solutions import knights_tour, sudoku

TOUR_ROUNDS = 9
SUDOKU_ROUNDS = 3


def timed(function, inputs):
    """Give the mean CPU seconds of a call, and the answers."""
    started = time.process_time()
    answers = [function(*arguments) for arguments in inputs]
    return (time.process_time() - started) / len(inputs), answers


def report(title, ratios, target):
    spread = f"{min(ratios):.3g} to {max(ratios):.3g} over {len(ratios)} rounds"
    print(f"{title}: {median(ratios):.3g} ({spread}); target: {target}")


def compare_tours():
    ratios = []
    for _ in range(TOUR_ROUNDS):
        # A hundred small tours have as many squares as a large one, and take as much memory.
        small, _ = timed(knights_tour.closed_tour, [(50, 50)] * 100)
        large, [tour] = timed(knights_tour.closed_tour, [(500, 500)])
        ratios.append(large / small)
    if not knights_tour.is_closed_tour(500, 500, tour):
        raise SystemExit("The 500×500 path is not a closed tour.")
    report("Closed tour, 500×500 / 50×50", ratios, "about 100")


def compare_sudoku_solvers():
    title = "Sudoku on the top95 sample, exact cover / fewest candidates"
    folder = os.environ.get("ALGOGRADER_TEST_DATA")
    if not folder:
        print(f"{title}: skipped; set ALGOGRADER_TEST_DATA to the folder with norvig-top95.txt")
        return
    lines = (Path(folder) / "norvig-top95.txt").read_text(encoding="utf-8").split()
    puzzles = [(sudoku.parse_grid(line),) for line in lines]
    ratios = []
    for _ in range(SUDOKU_ROUNDS):
        cover, by_cover = timed(sudoku.solve, puzzles)
        backtracking, by_backtracking = timed(sudoku.solve_fewest_candidates, puzzles)
        if None in by_cover or by_cover != by_backtracking:
            raise SystemExit("The two solvers did not find the same solution to every puzzle.")
        ratios.append(cover / backtracking)
    report(title, ratios, "at most 0.5")


def main():
    compare_tours()
    compare_sudoku_solvers()


if __name__ == "__main__":
    main()
