"""Values that hold objects, as text: statements that build them, and a short form to read."""

import inspect
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from grader._support.translation import tr

from .objects import attributes, is_frozen, is_object, links, parts

Write = Callable[[Any, Callable[[Any], str]], str]  # Writes a value, given a way to write objects.
_MAX_NESTING = 12  # Of constructors, in one expression.
_MAX_BUILT = 300


def building(values: Sequence[Any], write: Write) -> tuple[list[str], list[str]] | None:
    """Return statements, and then an expression for each value. None if there are too many."""
    nodes = [part for part in parts(list(values)) if is_object(part)]
    if len(nodes) > _MAX_BUILT:
        return None
    inward = Counter(map(id, links([list(values), *(list(attributes(n).values()) for n in nodes)])))
    is_simple = all(inward[id(n)] == 1 and _parameters(n) == [*attributes(n)] for n in nodes)
    if is_simple and len(nodes) <= _MAX_NESTING:
        return [], [sketch(value, write, _MAX_NESTING) for value in values]
    names = {id(node): f"n{number}" for number, node in enumerate(nodes, 1)}
    made, linked = [], []

    def written(value: object) -> str:
        return write(value, lambda node: names[id(node)])

    for node in nodes:
        fields, kind, given = attributes(node), type(node).__name__, _parameters(node)
        needs_links = any(True for name in given or () for _ in links(fields[name]))
        # A constructor may not take None where it wants a list of nodes, or do more than store.
        if given is None or any(not is_object(fields[p]) and [*links(fields[p])] for p in given):
            start, given = f"object.__new__({kind})", []
        else:
            passed = ("None" if is_object(fields[p]) else written(fields[p]) for p in given)
            start = f"{kind}({', '.join(passed)})"
        if is_frozen(node) and (needs_links or not given):
            return None
        made.append(f"{names[id(node)]} = {start}")
        later = [k for k, v in fields.items() if k not in given or is_object(v)]
        if later:
            linked.append("; ".join(f"{names[id(node)]}.{k} = {written(fields[k])}" for k in later))
    return made + linked, [written(value) for value in values]


def sketch(value: object, write: Write, most: int) -> str:
    """Write up to `most` objects as nested constructors. One that comes again is named."""
    numbers: dict[int, int] = {}

    def node_text(node: object) -> str:
        kind, fields = type(node).__name__, attributes(node)
        if id(node) in numbers and not is_frozen(node):
            return tr("<{kind} number {number} again>", kind=kind, number=numbers[id(node)])
        if len(numbers) >= most:
            return f"{kind}(…)"
        numbers[len(numbers) if is_frozen(node) else id(node)] = len(numbers) + 1
        given = _parameters(node) or []
        shown = [write(fields[name], node_text) for name in given]
        shown += [f"{k}={write(v, node_text)}" for k, v in fields.items() if k not in given]
        return f"{kind}({', '.join(shown)})"

    return write(value, node_text)


def _parameters(node: object) -> list[str] | None:
    """Name the constructor's parameters, if each is positional and is kept under its own name."""
    fields, found = attributes(node), inspect.signature(type(node)).parameters.values()
    if all(each.name in fields and each.kind <= each.POSITIONAL_OR_KEYWORD for each in found):
        return [each.name for each in found]
    return None
