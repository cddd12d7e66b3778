"""Screened 9×9 puzzles, in reading order.

The three-way guesses were built by adding givens at random to a chosen first row. The rest have
exactly one solution each, and were found by local search: move or change one given, or swap two
rows, columns, bands or stacks, and keep the change if the solution stays unique and the step counts
improve. The walk to the sparsest ones began at the first puzzle of the well-known top95 list, and
the others began at random grids. A step is one digit placed, as `screening.count_steps` counts
them; counts in the millions are estimates, from a sample of the partial grids at each depth.
Relabelling the digits does not change the size of a whole search, so it needs no new screening.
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

# Every blank has three candidates or more. The first has 1, 2 and 9, and must take the 9, as the
# rest of its row cannot. The other givens keep every search short.
THREE_WAY_GUESSES = [
    ".45...678638497.......689438.6..97.43.46..8.9..9874.3649..8.36..6.94..87.8.7.649.",
    ".45...67883..97.....7468...58367...9.7.98.5..4....5786.68.5...47548.9.6.3...4685.",
]

# 20 or 21 givens, which singles do not solve. A whole search takes the first empty cell, in reading
# order, an estimated 130 million steps or more. The fewest candidates take at most 120 steps in the
# four scan orders.
HARD = [
    "...........6...7..8...5.........59..15..8.......7..62...25.6.........4.3...94..51",
    ".............5..4..7......6.3........62..74......4.15.1.5.83......6....238......5",
    ".........6......7...8..5.........3..2...6..8....9.41.5....5..9..51..8....8.7...62",
    "..8..5.............6.....7.......34..2..6.......9.31.51.5..8......7...62....5..9.",
    "..........6......74...5...........38.2...6......38.51.5.1.4.......7..2.6..6..5..9",
]

# Likewise: 130 million or more, against at most 840. The first alone can be labelled so that the
# fewest candidates find its solution within 470, as about one labelling in six does.
SEVENTEEN_CLUES = [
    "...5....4.2....6.....1......6............7...3..9...5.....867..1.4......5....2...",
    "....1........5.4..2......6..........6....7....4..9.5.....8.6.7..13.......5...2...",
    "....5.8......1....2......6..........6....7....8..3.5.....9.6.7..5...2....14......",
    ".3..4.5.......7...6............1........5.3..2......6....9.6.7..18.......5...2...",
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
