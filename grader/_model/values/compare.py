"""Finding the first difference between two answers of one shape."""

import math
from collections import Counter
from itertools import takewhile
from typing import Any, NamedTuple

from .display import Trail, literal, show_briefly, show_trail, type_of
from .shapes import freeze

_SEQUENCES, _SETS, _NUMBERS = (list, tuple), (set, frozenset), (int, float)


class Difference(NamedTuple):
    message: str
    trail: Trail = ()


def difference(expected: Any, got: Any, tolerance: float, trail: Trail = ()) -> Difference | None:
    kinds = type(expected), type(got)
    if kinds[0] in _SEQUENCES and kinds[1] in _SEQUENCES:
        for index, (wanted, found) in enumerate(zip(expected, got, strict=False)):
            if inner := difference(wanted, found, tolerance, (*trail, index)):
                return inner
        if len(expected) == len(got):
            return None
        message = f"returned {_items(len(got))}{_at(trail)}, expected {len(expected):,}"
        return Difference(message, (*trail, min(len(expected), len(got))))
    if kinds[0] in _SETS and kinds[1] in _SETS:
        return unordered_difference(expected, got, tolerance, trail)
    if kinds == (dict, dict):
        if keys := unordered_difference(expected, got, 0, trail, noun="the key "):
            return keys
        inside = (
            difference(expected[k], got[k], tolerance, (*trail, k)) for k in expected if k in got
        )
        return next(filter(None, inside), None)
    if _same(expected, got, tolerance):
        return None
    wanted, found = show_briefly(expected), show_briefly(got)
    if kinds[0] is not kinds[1] and None not in (expected, got):
        wanted, found = f"{wanted} ({type_of(expected)})", f"{found} ({type_of(got)})"
    message = f"returned {found}{_at(trail)}, expected {wanted}"
    if kinds == (str, str) and wanted == found:
        index = sum(takewhile(bool, map(str.__eq__, expected, got)))
        return Difference(f"the text{_at(trail)} first differs at index {index:,}", (*trail, index))
    return Difference(message, trail)


def unordered_difference(
    expected: Any, got: Any, tolerance: float, trail: Trail = (), noun: str = ""
) -> Difference | None:
    wanted, found = Counter(map(freeze, expected)), Counter(map(freeze, got))
    missing, extra = list((wanted - found).elements()), list((found - wanted).elements())
    if len(missing) == len(extra) and not difference(_sort(missing), _sort(extra), tolerance):
        return None
    answer = f"your answer{_at(trail)}"
    if extra and extra[0] in wanted:
        return Difference(f"{answer} repeats {noun}{show_briefly(extra[0])}", trail)
    if extra:
        return Difference(
            f"{answer} has {noun}{show_briefly(extra[0])}, which does not belong", trail
        )
    return Difference(f"{answer} is missing {noun}{show_briefly(missing[0])}", trail)


def _sort(items: list[Any]) -> list[Any]:
    """Line up floats that differ only within the tolerance."""
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=literal)


def _same(expected: Any, got: Any, tolerance: float) -> bool:
    if type(expected) is float and type(got) in _NUMBERS:
        try:
            close = math.isclose(expected, got, rel_tol=tolerance, abs_tol=tolerance)
        except OverflowError:
            return False
        return close or (math.isnan(expected) and math.isnan(got))
    return bool(expected == got) and (type(got) is not bool or type(expected) is bool)


def _items(count: int) -> str:
    return "1 item" if count == 1 else f"{count:,} items"


def _at(trail: Trail) -> str:
    return f" at {show_trail(trail)}" if trail else ""
