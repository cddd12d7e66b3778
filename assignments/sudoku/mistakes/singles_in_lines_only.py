"""A digit can have one home in a box while it has several in that cell's row and column. Which
kinds of unit do you search?"""

from _rules import singles_in, units


def hidden_singles(grid):
    return set(singles_in(grid, units(len(grid))[: 2 * len(grid)]))
