"""One placement can be forced by its row, by its column and by its box. How many times do you list
it?"""

from _rules import singles_in, units


def hidden_singles(grid):
    return list(singles_in(grid, units(len(grid))))
