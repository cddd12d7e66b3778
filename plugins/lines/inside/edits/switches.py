"""Compiling many edits of one place together, as compiling costs more than trying one.

Each stands under a test of the global `SWITCH`.
"""

import ast
from collections.abc import Hashable, Mapping
from typing import Any

from .parts import Change, Edit, constant, name, new

SWITCH = "__edit__"
# These may bind a name, for the other edits too, or cannot stand under a test.
_ALONE = ("unused", "scope", "state", "leaving", "assignment", "order")
_NO_VALUES, _WRITING = (ast.Starred, ast.Slice), (ast.Store, ast.Del)


def place_of(edit: Edit) -> Hashable:
    """Give what the edits have in common that can be compiled with this one, if any can."""
    if edit.changes[1:] or edit.kind in _ALONE:
        return None
    ((node, field, other),) = edit.changes
    start, end = _kept(getattr(node, field), other)
    middle = other[start : len(other) - end] if type(other) is list else [other]
    is_value = len(middle) == 1 and isinstance(middle[0], ast.expr)
    if is_value and (
        isinstance(middle[0], _NO_VALUES) or type(getattr(middle[0], "ctx", None)) in _WRITING
    ):
        return None
    is_block = type(other) is list and isinstance(other[0], ast.stmt)
    return (id(node), field, start, end) if is_value or is_block else None


def switched(edits: Mapping[int, Edit]) -> tuple[Change, ...]:
    """Join edits of one place, by their numbers."""
    node, field, other = next(iter(edits.values())).changes[0]
    old = getattr(node, field)
    start, end = _kept(old, other)
    chain: list[Any] = []
    for number, edit in edits.items():
        changed: Any = edit.changes[0][2]
        middle = changed[start : len(changed) - end] if type(old) is list else [changed]
        test = new(ast.Compare, name(SWITCH), [ast.Eq()], [constant(number)])
        if middle and isinstance(middle[0], ast.expr):
            chain = [new(ast.IfExp, test, middle[0], chain[0])] if chain else middle
        else:
            chain = [new(ast.If, test, middle or [new(ast.Pass)], chain)]
    joined = [*old[:start], *chain, *old[len(old) - end :]] if type(old) is list else chain[0]
    return ((node, field, joined),)


def _kept(old: Any, other: Any) -> tuple[int, int]:
    """Count the items that stay as they are, at the start of a list and at its end."""
    if type(old) is not list:
        return 0, 0
    start, end, most = 0, 0, min(len(old), len(other))
    while start < most and old[start] is other[start]:
        start += 1
    while start + end < most and old[-1 - end] is other[-1 - end]:
        end += 1
    return start, end
