"""When you take a queen back, her column and diagonals become free again. Does your search know?"""


def count_solutions(n):
    taken = set()

    def count_from(row):
        if row == n:
            return 1
        total = 0
        for col in range(n):
            lines = {("column", col), ("falling", row - col), ("rising", row + col)}
            if not lines & taken:
                taken.update(lines)
                total += count_from(row + 1)
        return total

    return count_from(0)
