from .problem import Problem


class Maze(Problem):
    """From the top left to the bottom right. A square holds the cost of entering it, or #."""

    def __init__(self, rows):
        super().__init__((0, 0))
        self.rows, self.goal = rows, (len(rows) - 1, len(rows[0]) - 1)

    def is_goal(self, state):
        return state == self.goal

    def moves(self, state):
        row, column = state
        for r, c in (row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1):
            if 0 <= r <= self.goal[0] and 0 <= c <= self.goal[1] and self.rows[r][c] != "#":
                yield (r, c), int(self.rows[r][c])

    def estimate(self, state):
        return self.goal[0] - state[0] + self.goal[1] - state[1]
