from hypothesis import strategies as st

from grader import Check, Efficiency, Function, Oracle

from .given import Maze
from .judges import neighbours, shortest_path
from .solution import a_star


def maze(rows, start, goal, budget=None):
    rows = [list(row) for row in rows]
    rows[start[0]][start[1]] = rows[goal[0]][goal[1]] = "."
    return Maze(start, goal, Oracle(neighbours, ["".join(row) for row in rows], budget=budget))


@st.composite
def mazes(draw):
    height, width = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    row = st.lists(st.sampled_from("...#"), min_size=width, max_size=width)
    squares = st.tuples(st.integers(0, height - 1), st.integers(0, width - 1))
    return maze([draw(row) for _ in range(height)], draw(squares), draw(squares))


def field(random):
    rows = [random.choices(".#", [12, 1], k=80) for _ in range(80)]
    return {"a field of 80 by 80 squares": maze(rows, (40, 20), (45, 60), budget=600)}


checks = [
    Check("small", "Finds a shortest path", draws=mazes(), count=600),
    Efficiency("budget", "Expands at most 600 squares", generate=field),
]
functions = [Function(a_star, checks, judge=shortest_path)]
