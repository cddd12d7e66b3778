class Maze:
    """`maze.neighbours(square)` lists the open squares that are one step from a square."""

    def __init__(self, start, goal, neighbours):
        self.start, self.goal, self.neighbours = start, goal, neighbours

    def estimate(self, square):
        """Count the steps from a square to the goal, if there were no walls."""
        return abs(square[0] - self.goal[0]) + abs(square[1] - self.goal[1])
