from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference_solutions import knights_tour as knight

SMALL_BOARDS = [(rows, cols) for rows, cols in product(range(1, 13), repeat=2) if rows * cols <= 24]


@pytest.mark.parametrize(("rows", "cols"), SMALL_BOARDS)
def test_finds_a_tour_from_exactly_the_squares_that_have_one(rows, cols):
    for start in knight.knight_graph(rows, cols):
        tour = knight.find_tour(rows, cols, start)
        if knight.count_tours(rows, cols, start):
            assert knight.is_tour(rows, cols, tour)
            assert tour[0] == start
        else:
            assert tour is None


@settings(max_examples=40)
@given(st.sampled_from([(1, 1), (2, 5), (3, 4), (4, 3), (4, 4), (4, 5), (7, 3)]), st.data())
def test_plain_backtracking_lists_as_many_tours_as_are_counted(board, data):
    start = data.draw(st.sampled_from(list(knight.knight_graph(*board))))
    tours = list(knight.all_tours(*board, start))
    assert len(set(map(tuple, tours))) == len(tours) == knight.count_tours(*board, start)
    assert all(knight.is_tour(*board, tour) and tour[0] == start for tour in tours)


@pytest.mark.parametrize(
    ("rows", "cols", "starts"), [(8, 8, 64), (7, 7, 25), (5, 6, 30), (3, 10, 30), (12, 4, 24)]
)
def test_finds_tours_on_larger_boards(rows, cols, starts):
    tours = {
        start: knight.find_tour(rows, cols, start) for start in knight.knight_graph(rows, cols)
    }
    found = {start: tour for start, tour in tours.items() if tour}
    assert len(found) == starts
    assert all(knight.is_tour(rows, cols, tour) and tour[0] == s for s, tour in found.items())


def test_a_seed_fixes_the_tour():
    # The first, noiseless search gives up on this start, so the seed has a say.
    tours = [knight.find_tour(7, 7, (0, 6), seed=seed) for seed in (1, 1, 2)]
    assert tours[0] == tours[1] != tours[2]


@pytest.mark.parametrize("search", [knight.all_tours, knight.find_tour])
def test_refuses_a_start_off_the_board(search):
    with pytest.raises(ValueError, match="not on the 3×4 board"):
        search(3, 4, (-1, 0))
