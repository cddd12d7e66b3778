"""Writing an input as one expression, for an author to paste into a check's `examples`."""

from collections.abc import Callable, Sequence
from typing import Any

from grader._model.values.display import building, literal
from grader._model.values.objects import Oracle, Ref, attributes, is_object, parts


def example_of(args: Sequence[Any]) -> str:
    """Unlike a report, this never abridges. For one parameter, it is the argument itself."""
    value = args[0] if len(args) == 1 else tuple(args)
    if (built := building([value], _written)) and not built[0]:
        return built[1][0]
    # Objects that share parts, or form cycles, are all made first and linked after.
    nodes = [part for part in parts(value) if is_object(part)]
    names = {id(node): f"n[{number}]" for number, node in enumerate(nodes)}

    def named(part: object) -> str:
        return _written(part, lambda node: names[id(node)])

    made = ", ".join(f"object.__new__({type(node).__name__})" for node in nodes)
    linked = "".join(
        f"object.__setattr__({named(node)}, {name!r}, {named(field)}), "
        for node in reversed(nodes)
        for name, field in attributes(node).items()
    )
    return f"(lambda n: [{linked}{named(value)}][-1])([{made}])"


def _written(value: Any, node: Callable[[Any], str]) -> str:
    """Write a `Ref` and an `Oracle` as authors give them, and not as students get them."""
    if type(value) is Ref:
        return f"Ref({value.name!r})"
    if type(value) is Oracle:
        return f"Oracle({value.name}, {_written(value.secret, node)}, budget={value.budget})"
    if type(value) in (list, tuple):
        items = ", ".join(_written(item, node) for item in value)
        return f"[{items}]" if type(value) is list else f"({items}{',' * (len(value) == 1)})"
    return literal(value, node)
