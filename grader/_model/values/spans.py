"""Where a part of a value stands in the text that shows it."""

from typing import Any, NamedTuple

from .display import Field, Trail, show_answer

_HOLE = "<hole>"


class Shown(NamedTuple):
    text: str
    span: tuple[int, int] | None = None  # Of the part that differs. It is empty if not found.


def show_around(value: object, trail: Trail) -> Shown:
    """Write an answer, and find the part at `trail`. This spoils any objects in the value.

    >>> show_around([1, [22, 3]], (1, 0))
    Shown(text='[1, [22, 3]]', span=(5, 7))
    """
    text = show_answer(value, trail)
    return Shown(text, _span(text, value, trail) if trail else None)


def _span(shown: str, value: object, trail: Trail) -> tuple[int, int]:
    """Write the value again, with a hole in that place."""
    try:
        holed = _with_hole(value, trail)
    except IndexError:  # A list that ends too soon, at its closing bracket.
        end = _span(shown, value, trail[:-1])[1] if trail[1:] else len(shown)
        return max(end - 1, 0), end
    except (KeyError, AttributeError, TypeError, RecursionError):
        return 0, 0
    before, *after = show_answer(holed, trail).split(repr(_HOLE))
    # The rest may now be abridged in another way.
    if before and len(after) == 1 and shown.startswith(before) and shown.endswith(after[0]):
        return len(before), max(len(before), len(shown) - len(after[0]))
    return 0, 0


def _with_hole(value: Any, trail: Trail) -> object:
    if not trail or type(value) is str:
        return _HOLE
    step, rest = trail[0], trail[1:]
    if type(step) is Field:
        object.__setattr__(value, step.name, _with_hole(getattr(value, step.name), rest))
        return value
    parts = dict(value) if type(value) is dict else list(value)
    parts[step] = _with_hole(value[step], rest)
    return tuple.__new__(type(value), parts) if isinstance(value, tuple) else parts
