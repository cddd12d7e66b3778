import pytest
from hypothesis import given
from hypothesis import strategies as st
from puzzles import Maze
from search import a_star

ROWS = st.lists(st.text("1119", min_size=3, max_size=3), min_size=1, max_size=3)


def least_cost(maze):
    costs = {maze.start: 0}
    for _ in "".join(maze.rows):
        for state, cost in list(costs.items()):
            for following, step in maze.moves(state):
                costs[following] = min(cost + step, costs.get(following, cost + step))
    return costs[maze.goal]


@pytest.mark.parametrize(
    ("rows", "cost"), [(["1"], 0), (["111", "191", "111"], 4), (["19111", "11191"], 7)]
)
def test_finds_a_cheapest_path(rows, cost):
    assert Maze(rows).cost_of(a_star(Maze(rows))) == cost


def test_says_when_there_is_no_path():
    assert a_star(Maze(["1#", "#1"])) is None


@given(ROWS)
def test_agrees_with_relaxing_every_move(rows):
    assert Maze(rows).cost_of(a_star(Maze(rows))) == least_cost(Maze(rows))


def test_follows_the_estimate():
    maze = Maze(["1" * 60, *["2" * 59 + "1"] * 59])
    assert maze.cost_of(a_star(maze)) == 118
    assert maze.expanded < 200, "it expands squares that the estimate rules out"
