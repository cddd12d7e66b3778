"""Values as Python that can be pasted, abridged only when long and never at the difference."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum
from itertools import groupby
from typing import Any, NamedTuple

from grader._support.translation import tr

from .markers import Oracle
from .objects import has_objects, is_object
from .sketch import building, sketch

Trail = tuple[Any, ...]  # The indices and keys that lead to a part of a value.

_BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    dict: ("{", "}"),
    frozenset: ("frozenset({", "})"),
}
_MAX_CALL, _MAX_ANSWER, _MAX_PHRASE = 20_000, 1_500, 60
_MAX_LINKS = 8


class Field(NamedTuple):
    """A step of a trail that is an attribute."""

    name: str


def show_call(function: str, args: Sequence[object]) -> tuple[str, bool]:
    """Write a call, after any lines that build its objects. Say whether it had to be abridged."""
    before, written, abridged = show_arguments(args)
    return "\n".join([*before, f"{function}({', '.join(written)})"]), abridged


def show_arguments(args: Sequence[object]) -> tuple[list[str], list[str], bool]:
    whole = building(args, literal) if has_objects(args) else ([], list(map(literal, args)))
    if whole and sum(map(len, whole[0])) + sum(len(text) + 2 for text in whole[1]) <= _MAX_CALL:
        return *whole, False
    return [], [_fit(arg, 300, ()) for arg in args], True


def show_answer(value: object, around: Trail = ()) -> str:
    return _fit(value, _MAX_ANSWER, around)


def show_briefly(value: object) -> str:
    """Write a value short enough to stand inside a sentence."""
    return _fit(value, _MAX_PHRASE, ())


def show_trail(trail: Trail) -> str:
    """Write `.next.next.next.next` as `.next×4`."""
    steps = []
    for step, run in groupby(trail):
        text = f".{step.name}" if type(step) is Field else f"[{show_briefly(step)}]"
        count = len(list(run))
        steps += [f"{text}×{count:,}"] if type(step) is Field and count > 3 else [text] * count
    return "".join(steps[:12]) + "…" * (len(steps) > 12)


def type_of(value: object) -> str:
    name = type(value).__name__
    return "None" if value is None else one_of_type(name)


def one_of_type(name: str) -> str:
    return tr("an {type}", type=name) if name[0] in "iAEIO" else tr("a {type}", type=name)


def at(what: str, trail: Trail) -> str:
    return tr("{what} at {trail}", what=what, trail=show_trail(trail)) if trail else what


def literal(
    value: Any, node: Callable[[Any], str] = lambda each: f"{type(each).__name__}(…)"
) -> str:
    """`node` writes each object."""
    kind = type(value)
    if kind is int:
        return hex(value) if value.bit_length() > 14_000 else repr(value)
    if kind is dict:
        return _enclose(
            value, [f"{literal(k, node)}: {literal(v, node)}" for k, v in value.items()]
        )
    if kind in _BRACKETS:
        return _enclose(value, [literal(item, node) for item in value])
    if kind is float and not math.isfinite(value):
        return f"float('{value}')"
    if kind is Oracle:
        return f"partial({value.name}, {literal(value.secret, node)})"
    if isinstance(value, Enum):
        return f"{kind.__name__}.{value.name}"
    if isinstance(value, tuple):
        return f"{kind.__name__}({', '.join(literal(item, node) for item in value)})"
    return node(value) if is_object(value) else repr(value)


def _fit(value: object, room: int, around: Trail) -> str:
    if has_objects(value):
        return _fit_objects(value, room, around)
    if len(text := literal(value)) <= room:
        return text
    for width in (24, 8, 4, 2):
        if len(text := _abridge(value, width, around, depth=3)) <= room:
            break
    return text if len(text) <= room else text[:room] + "…"


def _fit_objects(value: Any, room: int, around: Trail) -> str:
    """Start a few links before a difference that lies far down."""
    start = ""
    if len(around) > _MAX_LINKS:
        with suppress(LookupError, TypeError, AttributeError):
            for step in around[:-3]:
                value = getattr(value, step.name) if type(step) is Field else value[step]
            start = tr("…{trail} is", trail=show_trail(around[:-3])) + " "
    text = start + sketch(value, literal, max(2, min(room // 20, 3 * _MAX_LINKS)))
    return text if len(text) <= room else text[:room] + "…"


def _abridge(value: Any, width: int, around: Trail, depth: int) -> str:
    """Keep `width` items of each container, around the step that `around` takes in it."""
    if type(value) not in _BRACKETS:
        middle = around[0] if around and type(value) is str else 0
        start, text = max(0, middle - 2 * width), literal(value)
        return "…" * (start > 0) + text[start:][: 8 * width] + "…" * (len(text) > start + 8 * width)
    if depth <= 0 and not around:
        return _enclose(value, ["…"] if value else [])
    keys = list(value) if type(value) is dict else range(len(value))
    items = value if type(value) is dict else list(value)
    middle = len(keys) if around else 0
    if around and around[0] in keys:
        middle = keys.index(around[0])
    start = max(0, min(middle - width // 2, len(keys) - width))
    parts = [tr("…{count:,} more", count=start)] * (start > 0)
    for key in keys[start : start + width]:
        inside = around[1:] if around and key == around[0] else ()
        label = f"{show_briefly(key)}: " if type(value) is dict else ""
        parts.append(label + _abridge(items[key], width, inside, depth - 1))
    after = len(keys) - start - width
    return _enclose(value, parts + [tr("…{count:,} more", count=after)] * (after > 0))


def _enclose(container: Any, parts: list[str]) -> str:
    if not parts:
        return repr(container)
    opening, closing = _BRACKETS[type(container)]
    comma = "," if type(container) is tuple and len(container) == 1 else ""
    return f"{opening}{', '.join(parts)}{comma}{closing}"
