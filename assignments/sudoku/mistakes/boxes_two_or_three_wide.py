"""There are three sizes here, not two. How wide is a box of a 16×16 grid?"""


def neighbours(size, cell):
    side = 2 if size == 4 else 3
    row, col = cell
    return [
        (r, c)
        for r in range(size)
        for c in range(size)
        if (r, c) != cell and (r == row or c == col or (r // side, c // side) == (row // side, col // side))
    ]
