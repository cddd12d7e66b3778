"""Placements for `is_solution`: solutions, and near misses that one attack alone spoils."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from hypothesis import strategies as st

MAX_SIZE = 8
SIZES = range(1, MAX_SIZE + 1)

Square = tuple[int, int]
Attack = tuple[Square, Square]  # The upper queen comes first.
Placement = list[int]


def every_placement(largest: int) -> list[Placement]:
    sizes = range(1, largest + 1)
    return [list(columns) for n in sizes for columns in product(range(n), repeat=n)]


def solutions(n: int) -> list[Placement]:
    return _by_only_attack(n).get(None, [])


def near_misses(n: int, random: Random) -> Iterator[tuple[Attack, Placement]]:
    """For each attack that can be the only one on the board, a placement where it is."""
    for attack, found in _by_only_attack(n).items():
        if attack:
            yield attack, random.choice(found)


def solutions_and_near_misses(random: Random, *, in_a_column: bool) -> Iterator[Placement]:
    for n in SIZES:
        yield from solutions(n)
        for (upper, lower), columns in near_misses(n, random):
            if (upper[1] == lower[1]) == in_a_column:
                yield columns


@st.composite
def placements(draw: st.DrawFn) -> Placement:
    """Any columns, distinct columns, or a solution with up to two queens moved."""
    n = MAX_SIZE - draw(st.sampled_from([4, 3, 2, 1, 1, 0, 0, 0]))
    lines = st.integers(0, n - 1)
    columns = list(
        draw(
            st.lists(lines, min_size=n, max_size=n)
            | st.permutations(range(n))
            | st.sampled_from(solutions(n))
        )
    )
    for row, col in draw(st.lists(st.tuples(lines, lines), max_size=2)):
        columns[row] = col
    return columns


@cache
def _by_only_attack(n: int) -> dict[Attack | None, list[Placement]]:
    """Group the placements that have at most one attack by that attack."""
    groups = defaultdict(list)

    def extend(columns: Placement, attack: Attack | None) -> None:
        row = len(columns)
        if row == n:
            groups[attack].append(columns)
            return
        attackers: dict[int, list[Square]] = defaultdict(list)
        for r, c in enumerate(columns):
            for col in (c - (row - r), c, c + (row - r)):
                attackers[col].append((r, c))
        for col in range(n):
            if col not in attackers:
                extend([*columns, col], attack)
            elif len(attackers[col]) == 1 and not attack:
                extend([*columns, col], (attackers[col][0], (row, col)))

    extend([], None)
    return dict(groups)
