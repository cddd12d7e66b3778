"""Boards with queens already given, for `count_completions`.

Queens on random squares nearly always leave 0 solutions, which wrong code finds too. These are
taken from solutions, or from near misses, which only the attack between two givens rules out.
"""

from collections.abc import Iterator
from itertools import permutations, product
from random import Random
from typing import TypeVar

from hypothesis import strategies as st

from .placements import Square, near_misses, solutions

Board = tuple[int, list[Square]]
_Item = TypeVar("_Item")


def every_tiny_board() -> Iterator[Board]:
    """Up to two queens on boards up to 4×4, listed in every order."""
    for n, count in product((1, 2, 3, 4), (0, 1, 2)):
        for queens in permutations(_squares(n), count):
            yield n, list(queens)


def single_queens(n: int) -> list[Board]:
    return [(n, [square]) for square in _squares(n)]


def peaceful(random: Random) -> Iterator[Board]:
    """Parts of solutions, whole ones, and queens that are at peace but lead nowhere."""
    for n in (4, 5):
        for columns in solutions(n):
            for count in (random.randint(2, n - 1), n):
                yield n, random.sample(list(enumerate(columns)), count)
    yield from [(5, [(0, 0), (1, 4)]), (5, [(4, 1), (0, 3), (3, 4)]), (5, [(3, 1), (1, 2)])]


def attacking(random: Random) -> Iterator[Board]:
    """Two queens that attack each other, alone or at the two ends of a longer list."""
    for n in (4, 5):
        by_rows_and_line = {
            (upper[0], lower[0], lower[1] - upper[1]): (upper, lower, columns)
            for (upper, lower), columns in _shuffled(list(near_misses(n, random)), random)
        }
        for upper, lower, columns in by_rows_and_line.values():
            first, last = _shuffled([upper, lower], random)
            others = [queen for queen in enumerate(columns) if queen not in (first, last)]
            yield n, [last, first]
            yield n, [first, *random.sample(others, random.choice((1, n - 2))), last]
    for row in range(5):
        yield from _second_queen_in_row(5, row, 2, random)


def crowded(random: Random) -> Iterator[Board]:
    """A whole solution, one queen more, one queen moved, and a queen on every square."""
    for n in (4, 5):
        whole = _part_of_solution(n, n, random)
        yield n, whole
        yield n, _shuffled(_squares(n), random)
        for row in range(n):
            yield from _second_queen_in_row(n, row, n, random)
        extra = random.choice([square for square in _squares(n) if square not in whole])
        yield from ((n, [*whole[:i], extra, *whole[i + 1 :]]) for i in range(n))


def six_by_six(random: Random) -> Iterator[Board]:
    """Only a few, because the second attempt tests 46,656 placements for each."""
    for count in (1, 2, 3, 6):
        yield 6, _part_of_solution(6, count, random)
    misses = _shuffled(list(near_misses(6, random)), random)
    for attack in {_slope(*attack): attack for attack, _ in misses}.values():
        yield 6, _shuffled(list(attack), random)
    yield from _second_queen_in_row(6, 5, 1, random)


def seven_and_eight(random: Random) -> Iterator[Board]:
    """Only a few, because the third attempt tests 40,320 placements for each 8×8 board."""
    for n, count in ((7, 1), (7, 2), (7, 7), (8, 3)):
        yield n, _part_of_solution(n, count, random)
    for n in (7, 8):
        (upper, lower), _ = random.choice(list(near_misses(n, random)))
        yield n, [lower, upper]
    yield next(_second_queen_in_row(7, 6, 1, random))


def nine_and_ten(random: Random) -> Iterator[Board]:
    """For Java. Only one is 10×10, where the third attempt tests 3,628,800 placements."""
    yield 9, []
    yield 9, _part_of_solution(9, 2, random)
    yield 10, [(random.randint(7, 9), random.randrange(10))]


def thirteen_from_the_top(random: Random, n: int = 13) -> Iterator[Board]:
    """Queens in rows 0 and 1: one search, then pairs whose attack should end it at once."""
    yield n, [(0, n - 1), (1, random.randint(0, 10))]
    yield from _attacks_on(n, 0, 1, random)


def thirteen_with_a_gap(random: Random, n: int = 13) -> Iterator[Board]:
    """The same, with a queen in row 2 and a free row above her."""
    row = random.choice((0, 1))
    yield n, [(2, random.randint(3, 9)), (row, random.choice((0, n - 1)))]
    yield from _attacks_on(n, 1 - row, 2, random)


def all_but_two(n: int, _: Random) -> Board:
    """A search that heeds the given queens has almost nothing to try, whatever the size."""
    return n, list(enumerate(solutions(n)[0]))[:-2]


@st.composite
def boards(draw: st.DrawFn, *, largest: int) -> Board:
    """Some queens of a solution and up to one more anywhere, in any order."""
    n = draw(st.integers(4, largest))
    solution = list(enumerate(draw(st.sampled_from(solutions(n)))))
    queens = draw(st.lists(st.sampled_from(solution), unique=True))
    queens += draw(st.lists(st.sampled_from(_squares(n)), max_size=1))
    return n, list(draw(st.permutations(list(dict.fromkeys(queens)))))


def _attacks_on(n: int, upper: int, lower: int, random: Random) -> Iterator[Board]:
    for slope in (-1, 0, 1):
        col = random.randint(2, 10)
        yield n, _shuffled([(upper, col), (lower, col + slope * (lower - upper))], random)


def _second_queen_in_row(n: int, row: int, count: int, random: Random) -> Iterator[Board]:
    """Part of a solution, with a rival for one row listed first and then listed last."""
    columns = random.choice(solutions(n))
    others = [queen for queen in enumerate(columns) if queen[0] != row]
    queens = [(row, columns[row]), *random.sample(others, count - 1)]
    rival = row, random.choice([col for col in range(n) if col != columns[row]])
    yield n, [rival, *queens]
    yield n, [*queens, rival]


def _part_of_solution(n: int, count: int, random: Random) -> list[Square]:
    return random.sample(list(enumerate(random.choice(solutions(n)))), count)


def _slope(upper: Square, lower: Square) -> int:
    return (lower[1] - upper[1]) // (lower[0] - upper[0])


def _squares(n: int) -> list[Square]:
    return list(product(range(n), range(n)))


def _shuffled(items: list[_Item], random: Random) -> list[_Item]:
    return random.sample(items, len(items))
