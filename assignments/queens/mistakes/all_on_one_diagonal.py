"""Your queens all stand on the diagonal from the top left corner. Two diagonals cross every
square: does your test look along both?"""


def solve(n):
    return list(range(n))
