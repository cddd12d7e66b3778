"""Finding the first difference between two answers of one shape."""

import math
from collections import Counter
from contextlib import suppress
from functools import reduce
from itertools import takewhile
from operator import getitem
from typing import Any, NamedTuple

from grader._support.translation import local_number, tr, tr_n

from .codec import encode
from .display import Field, Trail, at, literal, show_briefly, type_of
from .objects import ANY_CLASS, attributes, has_objects, is_frozen, is_object
from .shapes import Misshapen, Shape, describe, freeze

_SEQUENCES, _SETS, _NUMBERS = (list, tuple), (set, frozenset), (int, float)


class Difference(NamedTuple):
    """Either a `rule` that an answer breaks, or what was `found` in it and what was `wanted`."""

    rule: str = ""
    trail: Trail = ()
    found: str = ""
    wanted: str = ""
    is_none: bool = False  # Whether what was found is None.
    is_number: bool = False  # Whether it is a number or a bool, of the type that was wanted.

    @property
    def message(self) -> str:
        if not self.found:
            return self.rule
        return tr("returned {found}, expected {wanted}", found=self.found, wanted=self.wanted)


def unexpected(found: str, shape: Shape) -> Difference:
    return Difference(found=found, wanted=describe(shape))


def misshapen(error: Misshapen) -> Difference:
    value = error.value
    what = at("None" if value is None else f"{show_briefly(value)} ({type_of(value)})", error.trail)
    if error.repeats:
        return Difference(tr("returned {what}, which repeats an item", what=what), error.trail)
    return unexpected(what, error.shape)._replace(trail=error.trail, is_none=value is None)


def as_returned(found: Difference, answer: Any) -> Difference:
    """Quote a number as it is in `answer`, before that was given its shape: 1, and not 1.0."""
    if found.is_number:
        with suppress(LookupError, TypeError):  # Nothing in an object is reshaped.
            number = reduce(getitem, found.trail, answer)
            return found._replace(found=at(show_briefly(number), found.trail), is_number=False)
    return found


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
                owner = at(tr("the {type}", type=type(met).__name__), where)
                return Difference(tr("{owner} has no {name}", owner=owner, name=name), where)
            if _difference(part, getattr(met, name), tolerance, (Field(name),), pairs):
                return _difference(
                    part, getattr(met, name), tolerance, (*trail_to(index), Field(name)), []
                )
        parents += [index] * (len(pairs) - len(parents))
    return None


def _misshared(kind: str, trail: Trail, *, again: bool) -> Difference:
    answer = at(tr("your answer"), trail)
    if again:
        return Difference(
            tr("{answer} leads to a {kind} that it holds already", answer=answer, kind=kind), trail
        )
    return Difference(
        tr("{answer} should lead back to an earlier {kind}", answer=answer, kind=kind), trail
    )


def _difference(
    expected: Any, got: Any, tolerance: float, trail: Trail, pairs: Pairs
) -> Difference | None:
    kinds = type(expected), type(got)
    if kinds[0] in _SEQUENCES and kinds[1] in _SEQUENCES:
        if {*map(type, expected), *map(type, got)} <= {int, str} and expected == got:
            return None
        for index, (wanted, found) in enumerate(zip(expected, got, strict=False)):
            if inner := _difference(wanted, found, tolerance, (*trail, index), pairs):
                return inner
        if len(expected) == len(got):
            return None
        items = tr_n("{count:,} item", "{count:,} items", len(got))
        end = (*trail, min(len(expected), len(got)))
        return Difference("", end, at(items, trail), local_number(f"{len(expected):,}"))
    if kinds[0] in _SETS and kinds[1] in _SETS:
        return unordered_difference(expected, got, tolerance, trail)
    if kinds == (dict, dict) and has_objects(list(expected)):
        return unordered_difference(list(expected.items()), list(got.items()), tolerance, trail)
    if kinds == (dict, dict):
        if keys := unordered_difference(expected, got, 0, trail, are_keys=True):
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
    if kinds == (str, str) and wanted == found:
        index = sum(takewhile(bool, map(str.__eq__, expected, got)))
        text = at(tr("the text"), trail)
        return Difference(
            tr("{text} first differs at index {index:,}", text=text, index=index), (*trail, index)
        )
    is_number = kinds[0] is kinds[1] and isinstance(got, _NUMBERS)
    return Difference("", trail, at(found, trail), wanted, got is None, is_number)


def unordered_difference(
    expected: Any, got: Any, tolerance: float, trail: Trail = (), are_keys: bool = False
) -> Difference | None:
    key = _Alike if has_objects([expected, got]) else freeze
    wanted, found = Counter(map(key, expected)), Counter(map(key, got))
    missing, extra = list((wanted - found).elements()), list((found - wanted).elements())
    if len(missing) == len(extra) and not difference(_sort(missing), _sort(extra), tolerance):
        return None
    odd, holder = (extra[0], got) if extra else (missing[0], expected)
    original = next((each for each in holder if key(each) == odd), odd)  # Lists were frozen.
    answer, item = at(tr("your answer"), trail), show_briefly(original)
    item = tr("the key {item}", item=item) if are_keys else item
    if extra and extra[0] in wanted:
        return Difference(tr("{answer} repeats {item}", answer=answer, item=item), trail)
    if extra:
        return Difference(
            tr("{answer} has {item}, which does not belong", answer=answer, item=item), trail
        )
    return Difference(tr("{answer} is missing {item}", answer=answer, item=item), trail)


class _Alike(str):
    """Stands for a value that holds objects, and equals any that is built the same."""

    def __new__(cls, value: object) -> "_Alike":
        return super().__new__(cls, encode(value, lenient=True, given=ANY_CLASS))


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
