"""Which Java types can hold which plain values."""

from collections.abc import Sequence
from typing import Any

from grader.provisional.kinds import is_object

_BOXES = {
    **{name: name.title() for name in ("byte", "short", "long", "float", "double", "boolean")},
    "int": "Integer",
    "char": "Character",
}
_SEQUENCES = (list, tuple)
_WIDTHS = ("Byte", "Short", "Integer", "Long", "BigInteger")
_SORTS = {
    **dict.fromkeys((*_WIDTHS, "Double", "Float"), "number"),
    **dict.fromkeys(("String", "Character"), "text"),
    "Boolean": "truth",
    "void": "nothing",
}


def boxed(type: str) -> str:
    return _BOXES.get(type, type)


def cannot_hold(declared: str, wanted: str) -> bool:
    """Say whether a declared result is surely too narrow, or of another sort.

    >>> [cannot_hold(each, "long") for each in ("int", "void", "int[]", "Long", "double", "T")]
    [True, True, True, False, False, False]
    """
    types = boxed(declared), boxed(wanted)
    if {*types} <= {*_WIDTHS}:
        return _WIDTHS.index(types[0]) < _WIDTHS.index(types[1])
    sorts = {"many" if each.endswith(("]", ">")) else _SORTS.get(each, "") for each in types}
    return len(sorts) > 1 and ("" not in sorts or "nothing" in sorts)


def type_for(values: Sequence[Any], *, lists: bool = False) -> str:
    """Give the narrowest that holds them all. With `lists`, the outermost sequence is a List.

    >>> type_for([[(1, 2)], []]), type_for([[2**40], None], lists=True), type_for([1, None])
    ('int[][]', 'List<Long>', 'Integer')
    """
    present = [value for value in values if value is not None]
    kinds = set(map(type, present))
    if not values or (kinds <= {int} and present):
        bits = max((value if value >= 0 else ~value).bit_length() for value in [0, *present])
        name = "int" if bits < 32 else "long" if bits < 64 else "BigInteger"
    elif kinds in ({float}, {int, float}, {bool}, {str}):
        name = "boolean" if bool in kinds else "String" if str in kinds else "double"
    elif kinds == {dict}:
        keys, items = (
            [each for value in present for each in part(value)] for part in (dict.keys, dict.values)
        )
        name = f"Map<{_inner(keys)}, {_inner(items)}>"
    elif kinds and kinds <= {set, frozenset}:
        name = f"Set<{_inner([each for value in present for each in value])}>"
    elif kinds and all(issubclass(kind, _SEQUENCES) for kind in kinds):
        item = type_for([each for value in present for each in value])
        is_array = not (lists or "<" in item or item == "Object")
        name = f"{item}[]" if is_array else f"List<{boxed(item)}>"
    else:
        name = kinds.pop().__name__ if len(kinds) == 1 and is_object(present[0]) else "Object"
    return boxed(name) if len(present) < len(values) else name


def _inner(values: Sequence[Any]) -> str:
    return boxed(type_for(values, lists=True))
