"""Finding the first difference between two answers of one shape."""

import math
from collections import Counter
from itertools import takewhile
from typing import Any, NamedTuple

from .codec import encode
from .display import Field, Trail, literal, show_briefly, show_trail, type_of
from .objects import ANY_CLASS, attributes, has_objects, is_frozen, is_object
from .shapes import freeze

_SEQUENCES, _SETS, _NUMBERS = (list, tuple), (set, frozenset), (int, float)


class Difference(NamedTuple):
    message: str
    trail: Trail = ()


Pairs = list[tuple[Any, Any, Trail]]  # Objects that were met, and are still to be compared.


def difference(expected: Any, got: Any, tolerance: float, trail: Trail = ()) -> Difference | None:
    """Objects are alike if their attributes are, and if they are shared in the same way."""
    pairs: Pairs = []
    if found := _difference(expected, got, tolerance, trail, pairs):
        return found
    parents = [-1] * len(pairs)  # A whole trail for each would take quadratic time on a list.
    twins: tuple[dict[int, int], dict[int, int]] = {}, {}
    values: set[tuple[int, int]] = set()

    def trail_to(index: int) -> Trail:
        steps: list[Any] = []
        while index >= 0:
            steps += reversed(pairs[index][2])
            index = parents[index]
        return tuple(reversed(steps))

    for index, (wanted, met, _) in enumerate(pairs):  # It grows as links are followed.
        ids = id(wanted), id(met)
        if ids in values or twins[0].get(ids[0]) == ids[1]:
            continue
        if is_frozen(wanted):
            values.add(ids)
        elif ids[0] in twins[0] or ids[1] in twins[1]:
            return _misshared(type(met).__name__, trail_to(index), again=ids[1] in twins[1])
        else:
            twins[0][ids[0]], twins[1][ids[1]] = ids[1], ids[0]
        for name, part in attributes(wanted).items():
            if not hasattr(met, name):
                where = trail_to(index)
                return Difference(f"the {type(met).__name__}{_at(where)} has no {name}", where)
            if _difference(part, getattr(met, name), tolerance, (Field(name),), pairs):
                return _difference(
                    part, getattr(met, name), tolerance, (*trail_to(index), Field(name)), []
                )
        parents += [index] * (len(pairs) - len(parents))
    return None


def _misshared(kind: str, trail: Trail, *, again: bool) -> Difference:
    if again:
        return Difference(f"your answer{_at(trail)} leads to a {kind} that it holds already", trail)
    return Difference(f"your answer{_at(trail)} should lead back to an earlier {kind}", trail)


def _difference(
    expected: Any, got: Any, tolerance: float, trail: Trail, pairs: Pairs
) -> Difference | None:
    kinds = type(expected), type(got)
    if kinds[0] in _SEQUENCES and kinds[1] in _SEQUENCES:
        for index, (wanted, found) in enumerate(zip(expected, got, strict=False)):
            if inner := _difference(wanted, found, tolerance, (*trail, index), pairs):
                return inner
        if len(expected) == len(got):
            return None
        message = f"returned {_items(len(got))}{_at(trail)}, expected {len(expected):,}"
        return Difference(message, (*trail, min(len(expected), len(got))))
    if kinds[0] in _SETS and kinds[1] in _SETS:
        return unordered_difference(expected, got, tolerance, trail)
    if kinds == (dict, dict) and has_objects(list(expected)):
        return unordered_difference(list(expected.items()), list(got.items()), tolerance, trail)
    if kinds == (dict, dict):
        if keys := unordered_difference(expected, got, 0, trail, noun="the key "):
            return keys
        inside = (
            _difference(expected[k], got[k], tolerance, (*trail, k), pairs)
            for k in expected
            if k in got
        )
        return next(filter(None, inside), None)
    if kinds[0] is kinds[1] and is_object(expected):
        pairs.append((expected, got, trail))
        return None
    if not (is_object(expected) or is_object(got)) and _same(expected, got, tolerance):
        return None
    wanted, found = show_briefly(expected), show_briefly(got)
    if kinds[0] is not kinds[1] and expected is not None and got is not None:
        wanted, found = f"{wanted} ({type_of(expected)})", f"{found} ({type_of(got)})"
    message = f"returned {found}{_at(trail)}, expected {wanted}"
    if kinds == (str, str) and wanted == found:
        index = sum(takewhile(bool, map(str.__eq__, expected, got)))
        return Difference(f"the text{_at(trail)} first differs at index {index:,}", (*trail, index))
    return Difference(message, trail)


def unordered_difference(
    expected: Any, got: Any, tolerance: float, trail: Trail = (), noun: str = ""
) -> Difference | None:
    key = _Alike if has_objects([expected, got]) else freeze
    wanted, found = Counter(map(key, expected)), Counter(map(key, got))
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


class _Alike(str):
    """Stands for a value that holds objects, and equals any that is built the same."""

    def __new__(cls, value: object) -> "_Alike":
        alike = super().__new__(cls, encode(value, lenient=True, given=ANY_CLASS))
        vars(alike)["shown"] = show_briefly(value)
        return alike

    def __repr__(self) -> str:
        return str(vars(self)["shown"])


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
