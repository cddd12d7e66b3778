"""Counting full grids: small ones by listing them, and 9×9 by bands.

A band is a row of three boxes. It affects the other bands only through the digits of each
column. A *pattern* is the way one box splits its nine digits into three columns, in no order;
there are 280, and a band has three. Relabelling makes the first of them the *standard* one,
{123, 456, 789}, so the other two, a *pair*, are all that matters about a band.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations, product
from math import factorial

from .grid import box_shape
from .symmetry import normal_grids

Triple = frozenset[int]
Pattern = int  # An index into `_patterns()`.
Pair = tuple[Pattern, Pattern]

DIGITS = frozenset(range(1, 10))
STANDARD: Pattern = 0
COLUMN_ORDERS = factorial(3)
# Relabellings, as the new names of 1 to 9, that generate all that keep the standard pattern.
KEEP_STANDARD = (
    (2, 1, 3, 4, 5, 6, 7, 8, 9),
    (2, 3, 1, 4, 5, 6, 7, 8, 9),
    (4, 5, 6, 1, 2, 3, 7, 8, 9),
    (4, 5, 6, 7, 8, 9, 1, 2, 3),
)


def count_bands() -> int:
    """Count the top bands of a 9×9 grid whose first box is fixed. O(280²) steps.

    It counts the bands of one pair in each of the 44 classes of equivalent pairs.

    >>> count_bands()
    2612736
    """
    bands = sum(len(pairs) * _count_arrangements(pairs[0]) for pairs in _pair_classes())
    return _with_any_columns(bands) // factorial(9)


def count_grids(size: int) -> int:
    """Count the full grids of size 4, 6 or 9.

    Up to 6 it lists those with a fixed first row. For 9 it takes a top band from each of 44
    classes, and tries the 56³ ways to share each column's other digits between the lower bands.

    >>> count_grids(4)
    288
    """
    box_shape(size)
    if size <= 6:
        return len(normal_grids(size, largest=6)) * factorial(size)
    if size != 9:
        raise ValueError(f"size must be at most 6, or 9, to count the grids, not {size}")
    classes = _pair_classes()
    bands = [[0] * len(_patterns()) for _ in _patterns()]
    for pairs in classes:
        arrangements = _count_arrangements(pairs[0])
        for second, third in pairs:
            bands[second][third] = arrangements
    tops = ((len(pairs), *pairs[0]) for pairs in classes)
    return _with_any_columns(
        sum(n * bands[p][q] * _count_lower_bands((p, q), bands) for n, p, q in tops)
    )


def _with_any_columns(count: int) -> int:
    """Scale a count up to any first pattern, and any order of columns in the three boxes."""
    return count * len(_patterns()) * COLUMN_ORDERS**3


@cache
def _patterns() -> list[tuple[Triple, ...]]:
    """The columns of each pattern, ordered by their least digits."""
    triples = [frozenset(triple) for triple in combinations(sorted(DIGITS), 3)]
    return [
        (first, second, DIGITS - first - second)
        for first, second in product(triples, repeat=2)
        if 1 in first and first.isdisjoint(second) and min(DIGITS - first) in second
    ]


@cache
def _pattern_of() -> dict[frozenset[Triple], Pattern]:
    return {frozenset(columns): pattern for pattern, columns in enumerate(_patterns())}


def _relabelled(new_names: Sequence[int]) -> list[Pattern]:
    """What each pattern becomes when digit d is renamed `new_names[d - 1]`."""
    renamed = {
        frozenset(triple): frozenset(new_names[digit - 1] for digit in triple)
        for triple in combinations(DIGITS, 3)
    }
    return [_pattern_of()[frozenset(renamed[c] for c in columns)] for columns in _patterns()]


@cache
def _standardised() -> list[list[Pattern]]:
    """Entry [p][q] is what q becomes under a relabelling that makes p standard."""
    orders = ([digit for column in columns for digit in column] for columns in _patterns())
    return [_relabelled([order.index(digit) + 1 for digit in sorted(DIGITS)]) for order in orders]


@cache
def _pair_classes() -> list[list[Pair]]:
    """Flood-fill the pairs by relabelling and by swapping boxes, which change no count."""
    relabellings = [_relabelled(new_names) for new_names in KEEP_STANDARD]
    seen: set[Pair] = set()
    classes = []
    for start in ((p, q) for p in range(len(_patterns())) for q in range(len(_patterns()))):
        if start in seen:
            continue
        seen.add(start)
        pairs = [start]
        for p, q in pairs:  # Grows as it is read.
            p_first = _standardised()[p]
            swapped = {(q, p), (p_first[STANDARD], p_first[q])}
            fresh = (swapped | {(new[p], new[q]) for new in relabellings}) - seen
            seen |= fresh
            pairs += fresh
        classes.append(pairs)
    return classes


def _count_arrangements(pair: Pair) -> int:
    """Count the bands that have these columns, in one fixed order."""
    first, second, third = (_row_digits(pattern) for pattern in (STANDARD, *pair))
    whole_rows = (1 << 3 * len(DIGITS)) - 1
    return sum(not a & b and whole_rows ^ a ^ b in third for a in first for b in second)


def _row_digits(pattern: Pattern) -> set[int]:
    """The 6³ boxes with these columns, as bit sets: bit 9r + d − 1 says that row r holds d."""
    return {
        sum(1 << 9 * row + digit - 1 for column in box for row, digit in enumerate(column))
        for box in product(*map(permutations, _patterns()[pattern]))
    }


def _count_lower_bands(pair: Pair, bands: list[list[int]]) -> int:
    """Count the ways to finish a grid whose top band has these columns."""
    first, second, third = (_lower_patterns(pattern) for pattern in (STANDARD, *pair))
    total = 0
    for middle, bottom in first:
        in_middle, in_bottom = _standardised()[middle], _standardised()[bottom]
        thirds = [(in_middle[above], in_bottom[below]) for above, below in third]
        for above, below in second:
            middles, bottoms = bands[in_middle[above]], bands[in_bottom[below]]
            total += sum([middles[p] * bottoms[q] for p, q in thirds])
    return total


@cache
def _lower_patterns(top: Pattern) -> list[Pair]:
    """The 56 ways to fill the columns of the two boxes below one, as their two patterns."""
    ways = []
    for middle, columns in enumerate(_patterns()):
        for order in permutations(columns):
            bottom = [DIGITS - a - b for a, b in zip(_patterns()[top], order, strict=True)]
            if all(len(column) == 3 for column in bottom):
                ways.append((middle, _pattern_of()[frozenset(bottom)]))
    return ways
