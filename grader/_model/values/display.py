"""Values as Python that can be pasted, abridged only when long and never at the difference."""

import math
from collections.abc import Sequence
from typing import Any

Trail = tuple[Any, ...]  # The indices and keys that lead to a part of a value.

_BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    dict: ("{", "}"),
    frozenset: ("frozenset({", "})"),
}
_MAX_CALL, _MAX_ANSWER, _MAX_PHRASE = 20_000, 1_500, 60


def show_call(function: str, args: Sequence[object]) -> tuple[str, bool]:
    """Write a call, and say whether it had to be abridged."""
    call = f"{function}({', '.join(map(literal, args))})"
    if len(call) <= _MAX_CALL:
        return call, False
    return f"{function}({', '.join(_fit(arg, 300, ()) for arg in args)})", True


def show_answer(value: object, around: Trail = ()) -> str:
    return _fit(value, _MAX_ANSWER, around)


def show_briefly(value: object) -> str:
    """Write a value short enough to stand inside a sentence."""
    return _fit(value, _MAX_PHRASE, ())


def show_trail(trail: Trail) -> str:
    return "".join(f"[{show_briefly(step)}]" for step in trail[:12]) + "…" * (len(trail) > 12)


def type_of(value: object) -> str:
    name = type(value).__name__
    return "None" if value is None else f"an {name}" if name == "int" else f"a {name}"


def literal(value: Any) -> str:
    kind = type(value)
    if kind is dict:
        return _enclose(value, [f"{literal(k)}: {literal(v)}" for k, v in value.items()])
    if kind in _BRACKETS:
        return _enclose(value, list(map(literal, value)))
    if kind is float and not math.isfinite(value):
        return f"float('{value}')"
    return hex(value) if kind is int and value.bit_length() > 14_000 else repr(value)


def _fit(value: object, room: int, around: Trail) -> str:
    if len(text := literal(value)) <= room:
        return text
    for width in (24, 8, 4, 2):
        if len(text := _abridge(value, width, around, depth=3)) <= room:
            break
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
    parts = [f"…{start:,} more"] * (start > 0)
    for key in keys[start : start + width]:
        inside = around[1:] if around and key == around[0] else ()
        label = f"{show_briefly(key)}: " if type(value) is dict else ""
        parts.append(label + _abridge(items[key], width, inside, depth - 1))
    after = len(keys) - start - width
    return _enclose(value, parts + [f"…{after:,} more"] * (after > 0))


def _enclose(container: Any, parts: list[str]) -> str:
    if not parts:
        return repr(container)
    opening, closing = _BRACKETS[type(container)]
    comma = "," if type(container) is tuple and len(container) == 1 else ""
    return f"{opening}{', '.join(parts)}{comma}{closing}"
