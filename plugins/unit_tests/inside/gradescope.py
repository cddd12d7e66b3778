"""The parts of gradescope-utils that tests import, so that neither we nor a kit need install it."""

import sys
from collections.abc import Callable, Iterable
from functools import wraps
from types import ModuleType
from typing import Any

Decorator = Callable[[Any], Any]
_PACKAGE = "gradescope_utils.autograder_utils"


def _marking(attribute: str) -> Callable[..., Decorator]:
    def with_value(value: object = True, *_: object) -> Decorator:
        def mark(test: Any) -> Any:
            setattr(test, attribute, value)
            return test

        return mark

    return with_value


def _passing(**arguments: object) -> Decorator:
    def decorate(test: Any) -> Any:
        @wraps(test)
        def with_arguments(*args: Any, **kwargs: Any) -> Any:
            return test(*args, **kwargs | arguments)

        return with_arguments

    return decorate


def install(
    set_score: Callable[[float], None], missing: Callable[[Iterable[str]], list[str]]
) -> None:
    weight = _marking("__weight__")

    def partial_credit(points: float) -> Decorator:
        return lambda test: weight(points)(_passing(set_score=set_score)(test))

    def leaderboard(*_: object, **__: object) -> Decorator:
        return _passing(set_leaderboard_value=lambda value: None)

    decorators = {
        name: _marking(f"__{name}__") for name in ("visibility", "hide_errors", "number", "tags")
    }
    decorators |= {"weight": weight, "partial_credit": partial_credit, "leaderboard": leaderboard}
    modules: dict[str, dict[str, Any]] = {
        "gradescope_utils": {},
        _PACKAGE: {},
        f"{_PACKAGE}.decorators": decorators,
        f"{_PACKAGE}.files": {"check_submitted_files": lambda paths, base="": missing(paths)},
        f"{_PACKAGE}.json_test_runner": {"JSONTestRunner": None},
    }
    for name, contents in modules.items():
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(contents, __path__=[])
        if "." in name:
            parent, _, own = name.rpartition(".")
            setattr(sys.modules[parent], own, module)


def weight_of(test: object) -> float | None:
    weight = getattr(test, "__weight__", None)
    return None if weight is None else float(weight)


def is_hidden(test: object) -> bool:
    """Whatever Gradescope would show only later, or without its errors, is hidden until release."""
    return getattr(test, "__visibility__", "visible") != "visible" or hasattr(
        test, "__hide_errors__"
    )
