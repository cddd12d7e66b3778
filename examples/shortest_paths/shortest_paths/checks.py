from itertools import product

from hypothesis import strategies as st

from grader import Check, Efficiency, Function
from grader.strategies import graphs

from .judges import lightest_path
from .solution import shortest_path


@st.composite
def journeys(draw, weights):
    shape = draw(graphs(min_nodes=1, max_nodes=8))
    graph = [[(neighbour, draw(weights)) for neighbour in row] for row in shape]
    nodes = st.integers(0, len(graph) - 1)
    return graph, draw(nodes), draw(nodes)


def triangles():
    for direct, first, second in product(range(1, 4), repeat=3):
        yield [[(2, direct), (1, first)], [(2, second)], []], 0, 2


def long_road(random):
    size = 30_000
    graph = [[((n + step) % size, random.randint(1, 99)) for step in (1, 2)] for n in range(size)]
    return {"a road of 30,000 nodes": (graph, 0, size - 1)}


checks = [
    Check("detours", "Takes a detour when it is lighter", sweep=triangles()),
    Check("small", "Finds a lightest path", draws=journeys(st.integers(1, 9))),
    Check("ties", "Copes with ties and free edges", draws=journeys(st.integers(0, 1))),
    Efficiency("large", "Is fast on 30,000 nodes", generate=long_road, seconds=1),
]
functions = [Function(shortest_path, checks, judge=lightest_path)]
