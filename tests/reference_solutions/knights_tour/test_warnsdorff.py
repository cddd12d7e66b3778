import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference_solutions import knights_tour as knight


@given(st.integers(1, 7), st.integers(1, 7), st.data())
def test_choices_are_the_squares_with_fewest_exits(rows, cols, data):
    graph = knight.knight_graph(rows, cols)
    path = [data.draw(st.sampled_from(list(graph)))]
    while free := sorted(set(graph[path[-1]]) - set(path)):
        exits = {square: len(set(graph[square]) - set(path)) for square in free}
        fewest = [square for square in free if exits[square] == min(exits.values())]
        assert sorted(knight.warnsdorff_choices(rows, cols, path)) == fewest
        path.append(data.draw(st.sampled_from(free)))
    assert knight.warnsdorff_choices(rows, cols, path) == []


@pytest.mark.parametrize(
    ("side", "tie_break", "failures"),
    [
        (5, "plain", "42"),
        (5, "pohl", "02 20 24 42"),
        (5, "roth", ""),
        (7, "plain", "06 11 26 42 44 51 64"),
        (7, "pohl", "11 20 42 51 55"),
        (7, "roth", "06 13 15 20 24 26 42 44 55 62"),
        (8, "plain", "54"),
        (8, "pohl", "07 33 34 43 44 77"),
        (8, "roth", ""),
    ],
)
def test_each_tie_break_fails_from_its_known_squares(side, tie_break, failures):
    stuck = [
        f"{row}{col}"
        for row, col in knight.knight_graph(side, side)
        if side % 2 == 0 or (row + col) % 2 == 0
        if not knight.is_tour(
            side, side, knight.warnsdorff_walk(side, side, (row, col), tie_break=tie_break)
        )
    ]
    assert stuck == failures.split()


def test_the_move_order_settles_ties():
    assert knight.warnsdorff_walk(8, 8, (0, 0), order="12345678")[1] == (1, 2)
    assert knight.warnsdorff_walk(8, 8, (0, 0), order="87654321")[1] == (2, 1)


@given(st.integers(1, 8), st.integers(1, 8))
def test_the_rule_for_graphs_agrees_on_the_knights_graph(rows, cols):
    walk = knight.warnsdorff_on_graph(knight.knight_graph(rows, cols), (0, 0))
    assert walk == knight.warnsdorff_walk(rows, cols, (0, 0))


def test_loops_and_repeated_edges_are_not_exits():
    graph = {0: [2, 1], 1: [1, 1, 2, 2], 2: [1, 3], 3: []}
    assert knight.warnsdorff_on_graph(graph, 0) == [0, 1, 2, 3]


def test_squirrel_cull_gives_tours_up_to_side_29():
    assert all(knight.is_tour(side, side, knight.squirrel_cull_walk(side)) for side in range(5, 30))


def test_squirrel_cull_ends_on_its_known_squares():
    assert knight.squirrel_cull_walk(50)[-1] == (26, 19)
    assert len(knight.squirrel_cull_walk(74)) == 5432


@pytest.mark.parametrize(
    "largest",
    [pytest.param(80, marks=pytest.mark.proof), pytest.param(200, marks=pytest.mark.exhaustive)],
)
def test_squirrel_cull_fails_only_on_side_74(largest):
    sides = range(5, largest + 1)
    assert [s for s in sides if not knight.is_tour(s, s, knight.squirrel_cull_walk(s))] == [74]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: knight.warnsdorff_choices(5, 5, []), "path is empty"),
        (lambda: knight.warnsdorff_choices(5, 5, [(0, 0), (1, 1)]), "not a knight's move"),
        (lambda: knight.warnsdorff_choices(5, 5, [(0, 0), (1, 2), (0, 0)]), "visited twice"),
        (lambda: knight.warnsdorff_walk(5, 5, (0, 0), order="1234567"), "digits 1 to 8"),
        (lambda: knight.warnsdorff_walk(5, 5, (0, 0), tie_break="Roth"), "not 'Roth'"),
        (lambda: knight.warnsdorff_on_graph({0: [1]}, 0), "1 is not a node"),
        (lambda: knight.warnsdorff_on_graph({0: []}, 2), "2 is not a node"),
        (lambda: knight.squirrel_cull_walk(0), "this is 0×0"),
    ],
)
def test_refuses_bad_arguments(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
