"""Screened 9×9 puzzles, in reading order. Each has exactly one solution.

They were found by local search: move or change one given, or swap two rows, columns, bands or
stacks, and keep the change if the solution stays unique and the step counts improve. The walk to
the sparsest ones began at the first puzzle of the well-known top95 list, and the others began at
random grids. A step is one digit placed, as `screening.count_steps` counts them; counts in the
millions are estimates, from a sample of the partial grids at each depth. Relabelling the digits
does not change the size of a whole search, so it needs no new screening.
"""

# 30 to 34 givens. Singles leave several wrong guesses to back out of, yet the first empty cell
# takes at most 1,150 steps in the two scan orders tried.
NEED_GUESSES = [
    ".1.....5..257..386.9.6....7....2..9..81..95...7.1.3.4..3.21......753412......8...",
    "...8..9.6....3..5.184..5.2....42....695.7....2.71..638.18.93..5..2.8..7....6..3..",
    "........93.2....6.197.3.4..6..97.2.1.1..4.5.3..5..1..65..89.63....1.28...847....5",
    "..69.74....4.657...9...3.5..27.18.45683..4.......3.68.1......24..9..15.3...4..17.",
    "..5..97.....5.8.31.4...6..23.....62.69.4....8..2863.7.2..9...6..7...4....68.21.9.",
    "..27....9..8.921...9.8...7.2...8.7.6.3....89....6235.46.91.435..75......81.2.....",
    ".....89.739....18...2.9...4.5.....4.72358461.9.43......1...7..82..8...5.63.2.57..",
    "168........9...45...7.36..1......13.74.8....95...29....9..85347.3.7....56.....9..",
]

# 18 or 19 givens, which singles do not solve. A whole search takes the first empty cell, in reading
# order, an estimated 100 million steps or more. The fewest candidates took at most 700 steps in the
# four scan orders, and at most 3,300 in 300 random orders of the cells.
HARD = [
    ".......7..5.3....8.....65..........16....2....8......5...14.......5...2.7....896.",
    "......7....5..3.8....6............1...8....5.6..2..........52......41...7...3.6.9",
    ".5..8...3..............657.........1..6..2....8......5...41......7.2.96.....5..2.",
    "....6............7..54..9...6..2........8.1....8...5...7.....36...1.8......5....2",
    "......7...5...8..4....6............16.1.2.....4......5.....52.....3.1...7...4.69.",
]

# Likewise: 200 million or more, against at most 1,700 and 10,000.
SEVENTEEN_CLUES = [
    "......6....5.9...3.....7.......1.....6....2..4...5.....7.8.6..........41.....2..5",
    "..............6..7.5.4...9........1..3.....5.6....2......13....7.....8.6...5....2",
    "...........5.3..8......6..7.......1..6...2.....4....5....41.....7....9.6....5...2",
    ".......1..8.....5.6....2.................6..7.5.8...3.7.....9.6...14.......5....2",
    ".....6...........7.5.3..4........1...8....5..6....2......18....7......96...5....2",
    ".....6...........7.5.4...9.6....2..........1..3.....5....13....7.....8.6...5....2",
]

# 20 or 21 givens. Proving that the spare ones can go takes the first empty cell an estimated 270
# million steps or more. Minimizing by the fewest candidates took a median of at most 3,200 steps
# in 120 orders of removal, cells and digits, and at most 7,700 in 95% of them.
SPARSE_WITH_SPARE_GIVENS = [
    "4.............5..8.........2...69......5....1.89..3..5.5..9.2....3..1...8..7..64.",
    "....7...........6.52...98.......5....6.....2......1.8..7.46..........3.18.9.2...5",
    ".5............8.6....7..4..............64.87...92..1.3.3...5..9.....1.4.6...7.2..",
]

# In these two tables, minimizing by the fewest candidates took a median of at most 5,300 steps in
# 120 orders, and never more than 26,000. Few givens are spare, so few answers are right.
MIDDLING_WITH_SPARE_GIVENS = [
    "13..2.4...6.9...1.7.9...3.....1....82............9...1.8.7.4.2...4.63.8....2....6",
    "79...2483..1......2.5..7.........2...5..78..43.7...1.5...41.7......2..91.....9...",
    "....6.19......3.6...1.4.7.8........1.9.4.7.8..4.2...7....75.84.4..6.......9...5.3",
]

FULLER_WITH_SPARE_GIVENS = [
    "...........3.76..8..42.8......8.72.5.7.54231...531..8.5...21..3.32.85..18.763.5..",
    ".4251.7.3.......286.327..45.....7.19....8.4.7..7.5.83.3.182.....2.1..384....3...1",
]
