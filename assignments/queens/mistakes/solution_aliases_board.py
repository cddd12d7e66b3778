"""You find a solution, but it is gone by the time you return it. Did you store the list that the
search goes on changing?"""

from _search import attacks


def solve(n):
    found, columns = [], []

    def place(row):
        if row == n:
            found.append(columns)
        for col in range(n):
            if not found and not any(attacks(row, col, r, c) for r, c in enumerate(columns)):
                columns.append(col)
                place(row + 1)
                columns.pop()

    place(0)
    return found[0] if found else None
