"""The shape that an answer must have, and bringing the forms that students use to it."""

from __future__ import annotations

import types
import typing
from collections import abc, deque
from collections.abc import Sequence
from functools import reduce
from typing import Any, Literal

from msgspec import Struct

from grader._support.translation import phrase, tr, tr_n

from .display import Trail, one_of_type, show_briefly
from .objects import NO_CLASSES, Given

Kind = Literal[
    "any", "None", "bool", "int", "float", "str", "bytes",
    "list", "tuple", "record", "set", "dict", "union", "object",
]  # fmt: skip


class Shape(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A `record` is a tuple with one part for each item; a `tuple` has any length."""

    kind: Kind
    parts: tuple[Shape, ...] = ()
    name: str = ""  # Of an object's class.


ANY = Shape("any")
_KINDS: dict[object, Kind] = {
    **dict.fromkeys((None, type(None)), "None"),
    bool: "bool",
    int: "int",
    float: "float",
    str: "str",
    bytes: "bytes",
    **dict.fromkeys((list, deque, abc.Sequence, abc.Iterable, abc.Iterator, abc.Generator), "list"),
    tuple: "tuple",
    **dict.fromkeys((set, frozenset, abc.Set), "set"),
    **dict.fromkeys((dict, abc.Mapping), "dict"),
    **dict.fromkeys((typing.Union, types.UnionType), "union"),
}
_NOUNS = {
    "any": (phrase("a plain value"), phrase("plain values")),
    "bool": (phrase("True or False"), phrase("bools")),
    "int": (phrase("an int"), phrase("ints")),
    "float": (phrase("a number"), phrase("numbers")),
    "list": (phrase("a list"), phrase("lists")),
    "set": (phrase("a set"), phrase("sets")),
    **dict.fromkeys(("tuple", "record"), (phrase("a tuple"), phrase("tuples"))),
}
_ARITY = {"list": 1, "tuple": 1, "set": 1, "dict": 2}


class Misshapen(Exception):
    def __init__(self, value: object, shape: Shape, *, repeats: bool = False) -> None:
        self.value, self.shape, self.repeats = value, shape, repeats
        self.trail: Trail = ()


def from_annotation(annotation: Any, given: Given = NO_CLASSES) -> Shape:
    if given.has(annotation) and not issubclass(annotation, tuple):
        return Shape("object", name=annotation.__name__)
    kind = _KINDS.get(typing.get_origin(annotation) or annotation, "any")
    arguments = typing.get_args(annotation)
    if kind == "any":
        return ANY
    parts = tuple(from_annotation(argument, given) for argument in arguments if argument is not ...)
    if kind == "union":
        return Shape(kind, parts)
    if kind == "tuple" and parts and ... not in arguments:
        return Shape("record", parts)
    return Shape(kind, (*parts, ANY, ANY)[: _ARITY.get(kind, 0)])


def from_examples(values: Sequence[Any], depth: int = 4) -> Shape:
    """Find the shape that all of `values` have, for a model with no return annotation."""
    if not values or not depth:
        return ANY
    groups: dict[Kind, list[Any]] = {}
    for value in values:
        groups.setdefault(_KINDS.get(type(value), "object"), []).append(value)
    names = sorted({type(value).__name__ for value in groups.pop("object", ())})
    options = [Shape("object", name=name) for name in names]
    for kind, group in groups.items():
        columns: Sequence[Sequence[Any]] = []
        if kind == "tuple" and len(set(map(len, group))) == 1:
            kind, columns = "record", list(zip(*group, strict=True))
        elif kind in _ARITY:
            columns = [[item for value in group for item in value]]
            columns += (
                [[item for value in group for item in value.values()]] if kind == "dict" else []
            )
        options.append(Shape(kind, tuple(from_examples(column, depth - 1) for column in columns)))
    return options[0] if len(options) == 1 else Shape("union", tuple(options))


def describe(shape: Shape, *, plural: bool = False) -> str:
    kind, parts = shape.kind, shape.parts
    if kind == "union":
        options = (describe(part, plural=plural) for part in parts)
        return reduce(lambda one, other: tr("{one} or {other}", one=one, other=other), options)
    if kind == "None":
        return "None"
    if kind in _NOUNS:
        noun = tr(_NOUNS[kind][plural])
    else:
        name = shape.name or kind
        noun = tr("{type}s", type=name) if plural else one_of_type(name)
    if kind == "record":
        return tr_n("{noun} of {count} item", "{noun} of {count} items", len(parts), noun=noun)
    if kind in ("list", "tuple", "set") and parts[0] != ANY:
        return tr("{noun} of {items}", noun=noun, items=describe(parts[0], plural=True))
    return noun


def normalise(value: Any, shape: Shape, *, any_order: bool = False) -> Any:
    """Return `value` in exactly the types of `shape`, or raise Misshapen."""
    kind, found = shape.kind, type(value)
    if kind == "any" or (not shape.parts and _KINDS.get(found) == kind):
        return value
    if kind == "object" and any(base.__name__ == shape.name for base in found.__mro__):
        return value
    if kind == "union":
        return _first_fit(value, shape, any_order)
    if kind == "int" and found is float and value.is_integer():
        return int(value)
    if kind == "float" and found is int:
        return float(value) if abs(value) < 2**53 else value
    if kind == "bool" and found is int and value in (0, 1):
        return bool(value)
    if kind == "dict" and found is dict:
        keys, items = shape.parts
        return {freeze(_part(k, keys, k)): _part(v, items, k) for k, v in value.items()}
    if kind == "record" and found in (list, tuple) and len(value) == len(shape.parts):
        return tuple(map(_part, value, shape.parts, range(len(value))))
    unordered = found in (set, frozenset) and (any_order or kind == "set")
    if kind in ("list", "tuple", "set") and (found in (list, tuple) or unordered):
        return _collection(sorted(value, key=show_briefly) if unordered else value, shape)
    raise Misshapen(value, shape)


def freeze(value: Any) -> Any:
    """Make a value hashable, with lists and tuples alike."""
    if type(value) in (list, tuple):
        return tuple(map(freeze, value))
    if type(value) is dict:
        return frozenset(map(freeze, value.items()))
    if type(value) is set:
        return frozenset(value)
    return value if isinstance(value, abc.Hashable) else (type(value), id(value))


def _collection(values: Sequence[Any], shape: Shape) -> Any:
    part = shape.parts[0]
    if _all_fit(values, part):
        items = list(values)
    else:
        items = [_part(value, part, index) for index, value in enumerate(values)]
    if shape.kind != "set":
        return items if shape.kind == "list" else tuple(items)
    if len(members := set(map(freeze, items))) < len(items):
        raise Misshapen(values, shape, repeats=True)
    return members


def _all_fit(values: Sequence[Any], shape: Shape) -> bool:
    """Say quickly whether many numbers, or records of them, are in shape already."""
    if shape.kind == "any":
        return True
    types_found = set(map(type, values))
    if shape.kind == "record" and types_found == {tuple}:
        is_even = set(map(len, values)) == {len(shape.parts)}
        return is_even and all(map(_all_fit, zip(*values, strict=True), shape.parts))
    return not shape.parts and all(_KINDS.get(each) == shape.kind for each in types_found)


def _part(value: object, shape: Shape, step: object) -> Any:
    try:
        return normalise(value, shape)
    except Misshapen as error:
        error.trail = (step, *error.trail)
        raise


def _first_fit(value: object, union: Shape, any_order: bool) -> Any:
    nearest = Misshapen(value, union)
    # The option of the value's own type comes first, so that 1 stays 1 in `bool | int`.
    for option in sorted(union.parts, key=lambda part: part.kind != _KINDS.get(type(value))):
        try:
            return normalise(value, option, any_order=any_order)
        except Misshapen as error:
            if error.trail or error.repeats:
                nearest = error
    raise nearest
