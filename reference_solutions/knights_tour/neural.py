"""Takefuji and Lee's neural network (1992), with a neuron for each move that a tour might use.

A neuron's state rises while its two squares have fewer than two active moves each, and falls while
they have more. It turns on above 3 and off below 0. Once every square has exactly two, the active
moves form cycles, and a single cycle is a closed tour.

The rule often printed, "add 2 minus the active neighbouring neurons", does not settle on such a
state. This one adds (2 − degree) for each of the two squares, and updates one neuron at a time.
"""

from collections import Counter
from itertools import compress
from random import Random

from .board import Path, Square, knight_graph
from .existence import has_closed_tour
from .route import Route

Move = tuple[Square, Square]

_SWEEPS = 1000  # A run that has not settled by then is most likely oscillating.


def neural_tour(rows: int, cols: int, *, seed: int = 0, runs: int = 1000) -> Path | None:
    """Seek a closed tour from random outputs, or give up with None after so many runs.

    A sweep takes O(squares). Ever fewer runs end in a single cycle as the board grows.

    >>> from reference_solutions.knights_tour import is_closed_tour
    >>> is_closed_tour(6, 6, neural_tour(6, 6, seed=1))
    True
    """
    if not has_closed_tour(rows, cols):
        raise ValueError(f"a {rows}×{cols} board has no closed tour")
    if runs < 1:
        raise ValueError(f"the network needs one run at least, not {runs}")
    graph = knight_graph(rows, cols)
    neurons = [(one, other) for one in graph for other in graph[one] if one < other]
    random = Random(seed)
    for _ in range(runs):
        if active := _settle(neurons, random):
            route = Route(rows, cols)
            for move in active:
                route.add(move)
            if len(cycle := route.trace(closed=True)) == rows * cols:
                return cycle
    return None


def _settle(neurons: list[Move], random: Random) -> list[Move] | None:
    states = [0] * len(neurons)
    outputs = [random.randrange(2) for _ in neurons]
    degree: Counter[Square] = Counter()
    for move, output in zip(neurons, outputs, strict=True):
        for square in move:
            degree[square] += output
    for _ in range(_SWEEPS):
        for i, (one, other) in enumerate(neurons):
            states[i] += (2 - degree[one]) + (2 - degree[other])
            output = 1 if states[i] > 3 else 0 if states[i] < 0 else outputs[i]
            if change := output - outputs[i]:
                outputs[i] = output
                degree[one] += change
                degree[other] += change
        if set(degree.values()) == {2}:
            return list(compress(neurons, outputs))
    return None
