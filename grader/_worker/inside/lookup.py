"""Finding a graded function in the student's module, or what they wrote instead."""

import inspect
from collections.abc import Container
from types import ModuleType
from typing import Any


def look_up(module: ModuleType, name: str, arity: int, files: Container[str]) -> dict[str, Any]:
    names = vars(module)
    function = names.get(name)
    if not callable(function):
        classes = (k for k, v in names.items() if isinstance(v, type) and name in vars(v))
        return {
            "found": False,
            "shadowed": name in names,
            "in_class": next(classes, ""),
            "others": [k for k, v in names.items() if inspect.isfunction(v)][:200],
        }
    found: dict[str, Any] = {"found": True}
    try:
        code = getattr(inspect.unwrap(function), "__code__", None)
        # A decorator may supply arguments, so only the outermost signature counts.
        signature = inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return found
    if code and code.co_filename in files:
        found["place"] = code.co_filename, code.co_firstlineno, name
    try:
        signature.bind(*range(arity))
    except TypeError:
        found["parameters"] = list(signature.parameters)[:30]
    return found
