"""A script of steps on a class: what a step means, running it, and writing it as Python.

A step is `(name, *args)`. Its name is a method, `other.method` for another object than the first,
and may start with `other = ` to keep the result. Standard library only, for the worker.
"""

import operator
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from .values.markers import Ref

MAIN, NEW = "self", "__init__"
Step = Sequence[Any]

_SIGNS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "add": "+"}
_SIGNS |= {"sub": "-", "mul": "*", "and": "&", "or": "|", "xor": "^", "truediv": "/"}
_BUILTINS = (len, iter, next, bool, str, repr, reversed, abs)
# These go through Python's own operators, with their fallbacks: `in` works by `__iter__`, say.
_OPERATORS: dict[str, tuple[Callable[..., Any], str]] = {
    **{f"__{each.__name__}__": (each, f"{each.__name__}({{}})") for each in _BUILTINS},
    **{
        f"__{k}__": (getattr(operator, f"__{k}__"), f"{{}} {sign} {{}}")
        for k, sign in _SIGNS.items()
    },
    "__contains__": (operator.contains, "{1} in {0}"),
    "__getitem__": (operator.getitem, "{}[{}]"),
    "__setitem__": (operator.setitem, "{}[{}] = {}"),
    "__delitem__": (operator.delitem, "del {}[{}]"),  # English
}
_LISTED = ("__iter__", "__reversed__")


class Action(NamedTuple):
    kept_as: str
    target: str
    method: str


@cache
def action_of(name: str) -> Action:
    kept_as, _, rest = name.rpartition("=")
    target, _, method = rest.strip().rpartition(".")
    return Action(kept_as.strip() or MAIN * (method == NEW), target or MAIN, method)


def starts_itself(steps: Sequence[Step]) -> bool:
    return bool(steps) and action_of(steps[0][0]) == (MAIN, MAIN, NEW)


class NoSuchMethod(BaseException):
    """Its arguments are the object and the name."""


class NotKept(BaseException):
    """The step needs an object that no earlier one has made."""


class Objects:
    """The live objects of one script. `is_property` says which names are read, and not called."""

    def __init__(self, kind: Any, is_property: Callable[[object, str], bool]) -> None:
        self._kind, self._is_property = kind, is_property
        self.kept: dict[str, Any] = {}

    def run(self, step: Step) -> Any:
        kept_as, target, method = action_of(step[0])
        try:
            args = [self.kept[each.name] if type(each) is Ref else each for each in step[1:]]
            owner = None if method == NEW else self.kept[target]
        except KeyError:
            raise NotKept from None
        if method == NEW:
            value = self._kind(*args)
        elif method in _OPERATORS:
            value = _OPERATORS[method][0](owner, *args)
        elif not self._is_property(owner, method):
            value = _member(owner, method)(*args)
        elif args:
            return setattr(owner, method, *args)
        else:
            value = _member(owner, method)
        if kept_as:
            self.kept[kept_as] = value
            return None
        return islice(_Items(value), None) if method in _LISTED else value


class _Items(NamedTuple):
    """Lets an iterator be listed that, like many a student's, has only `__next__`."""

    iterator: Any

    def __iter__(self) -> Any:
        return self.iterator


def _member(owner: object, name: str) -> Any:
    try:
        return getattr(owner, name)
    except AttributeError:
        if hasattr(type(owner), name):
            raise  # From inside a property.
        raise NoSuchMethod(owner, name) from None


def statement(kind: str, main: str, name: str, args: Sequence[str], is_property: bool) -> str:
    """Write a step whose arguments are written already. `main` is the first object's name."""
    kept_as, target, method = action_of(name)
    kept_as, target = (main if each == MAIN else each for each in (kept_as, target))
    if method == NEW:
        text = f"{kind}({', '.join(args)})"
    elif method in _OPERATORS:
        text = _OPERATORS[method][1].format(target, *args)
    elif is_property:
        text = " = ".join([f"{target}.{method}", *args])
    else:
        text = f"{target}.{method}({', '.join(args)})"
    if kept_as:
        return f"{kept_as} = {text}"
    return f"list({target if method == '__iter__' else text})" if method in _LISTED else text
