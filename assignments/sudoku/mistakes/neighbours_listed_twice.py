"""Some cells share both a line and a box with the cell. How many times do you list them?"""

from _rules import units


def neighbours(size, cell):
    return [other for unit in units(size) if cell in unit for other in unit if other != cell]
