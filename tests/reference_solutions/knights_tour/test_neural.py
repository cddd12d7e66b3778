import pytest

from reference_solutions.knights_tour import is_closed_tour, neural_tour


@pytest.mark.parametrize("board", [(6, 6), (8, 8), (6, 7), (10, 10)])
@pytest.mark.parametrize("seed", range(3))
def test_settles_on_a_closed_tour(board, seed):
    assert is_closed_tour(*board, neural_tour(*board, seed=seed))


def test_a_seed_fixes_the_tour():
    assert neural_tour(8, 8, seed=1) == neural_tour(8, 8, seed=1) != neural_tour(8, 8, seed=2)


def test_a_run_that_ends_in_several_cycles_is_no_tour():
    results = [neural_tour(6, 6, seed=seed, runs=1) for seed in range(20)]
    assert {tour and is_closed_tour(6, 6, tour) for tour in results} == {None, True}


def test_refuses_a_hopeless_search():
    with pytest.raises(ValueError, match="no closed tour"):
        neural_tour(5, 5)
    with pytest.raises(ValueError, match="one run at least"):
        neural_tour(6, 6, runs=0)
