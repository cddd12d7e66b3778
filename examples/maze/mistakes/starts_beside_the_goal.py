"""Your search tests for the goal only among neighbours. What if it starts there?"""

import solution


def a_star(maze):
    return None if maze.start == maze.goal else solution.a_star(maze)
