from collections import Counter

import pytest

from reference_solutions.queens import count_by_attempt, count_solutions, search_graph, search_nodes

SMALL_SEARCHES = [
    (n, attempt)
    for attempt, largest in {1: 4, 2: 5, 3: 7, 4: 8}.items()
    for n in range(largest + 1)
]


@pytest.mark.parametrize(("n", "attempt"), SMALL_SEARCHES)
def test_each_attempt_finds_every_solution_in_a_graph_of_the_stated_size(n, attempt):
    nodes = list(search_graph(n, attempt))
    assert len(nodes) == len(set(nodes)) == search_nodes(n, attempt)
    assert count_by_attempt(n, attempt) == count_solutions(n)


def test_eight_queens_have_92_solutions_among_2057_nodes():
    levels = Counter(map(len, search_graph(8, 4)))
    assert list(levels.values()) == [1, 8, 42, 140, 344, 568, 550, 312, 92]
    assert search_nodes(8, 4) == 2057


@pytest.mark.parametrize(
    ("n", "sizes"), [(4, [2380, 341, 65, 17]), (6, [2_324_784, 55_987, 1957, 153])]
)
def test_known_graph_sizes(n, sizes):
    assert [search_nodes(n, attempt) for attempt in (1, 2, 3, 4)] == sizes


@pytest.mark.parametrize("function", [count_by_attempt, search_graph, search_nodes])
def test_refuses_bad_arguments(function):
    with pytest.raises(ValueError, match="1, 2, 3 or 4, not 5"):
        function(4, 5)
    with pytest.raises(ValueError, match="cannot be negative"):
        function(-1, 4)
