"""The count belongs to one grid. Where is it set back before the next?"""

import solution

found = 0


def count_solutions(grid, limit):
    global found
    found += solution.count_solutions(grid, limit)
    return min(found, limit)
