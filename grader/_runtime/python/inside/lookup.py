"""Finding a graded function in the student's module, or what they wrote instead."""

import inspect
from collections.abc import Container
from types import FunctionType, ModuleType
from typing import Any


def look_up(
    module: ModuleType, name: str, arity: int | None, files: Container[str]
) -> dict[str, Any]:
    names = vars(module)
    function = names.get(name)
    if not callable(function):
        classes = (k for k, v in names.items() if isinstance(v, type) and name in vars(v))
        return {
            "found": False,
            "shadowed": name in names,
            "in_class": next(classes, ""),
            "others": [
                k
                for k, v in names.items()
                if isinstance(v, FunctionType if arity is not None else type)
            ][:200],
        }
    if arity is None:  # A class.
        return {"found": True}
    return _inspected(function, name, arity, files)


def _inspected(function: Any, name: str, arity: int, files: Container[str]) -> dict[str, Any]:
    found: dict[str, Any] = {"found": True}
    try:
        code = getattr(inspect.unwrap(function), "__code__", None)
        if code and code.co_filename in files:
            found["place"] = code.co_filename, code.co_firstlineno, name
        # A decorator may supply arguments, so only the outermost signature counts.
        signature = inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return found
    try:
        signature.bind(*range(arity))
    except TypeError:
        found["parameters"] = list(signature.parameters)[:30]
    return found
