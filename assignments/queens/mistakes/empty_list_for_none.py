"""An empty list is a placement of no queens. What does the handout ask for when a board has no
solution?"""

import solution


def solve(n):
    return solution.solve(n) or []
