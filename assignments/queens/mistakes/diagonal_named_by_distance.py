"""You see attacks that are not there. The squares (0, 2) and (3, 1) are on different diagonals: does
the number that you give to a diagonal tell them apart?"""


def is_solution(columns):
    falling = {abs(row - col) for row, col in enumerate(columns)}
    rising = {row + col for row, col in enumerate(columns)}
    return len(set(columns)) == len(falling) == len(rising) == len(columns)
