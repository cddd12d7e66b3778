"""A script of steps on a class: what a step means, running it, and writing it as Python.

A step is `(name, *args)`. Its name is a method, `other.method` for another object than the first,
and may start with `other = ` to keep the result. Standard library only, for the worker.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from .values.codec import NotPlain, encode
from .values.objects import Ref, thrown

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
    "__delitem__": (operator.delitem, "del {}[{}]"),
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
    return Action(kept_as.strip() or (MAIN if method == NEW else ""), target or MAIN, method)


def starts_itself(steps: Sequence[Step]) -> bool:
    return bool(steps) and action_of(steps[0][0]) == (MAIN, MAIN, NEW)


class NoSuchMethod(BaseException):
    """Its arguments are the object and the name."""


class NotKept(BaseException):
    """The step needs an object that no earlier one has made."""


class ScriptRun:
    """One script on the model's class, or on a student's. It begins by making the first object."""

    def __init__(
        self, kind: Any, steps: Sequence[Step], is_property: Callable[[object, str], bool]
    ) -> None:
        """`is_property` says which names are read, and not called."""
        self._kind, self._steps, self._is_property = kind, steps, is_property
        self._kept: dict[str, Any] = {}
        if not starts_itself(steps):
            self._take([NEW])

    def results(
        self, encoded: Callable[[Any], str], may_raise: Callable[[type], bool], messages: bool
    ) -> Iterator[str | BaseException]:
        """Take each step, and yield its encoded result, or why it has none."""
        for step in self._steps:
            result: str | BaseException
            try:
                result = encoded(self._take(step))
            except (NotKept, NoSuchMethod, NotPlain) as error:
                result = error
            except Exception as error:
                declared = next(filter(may_raise, type(error).__mro__), None)
                result = encode(thrown(declared, error, messages)) if declared else error
            yield result

    def state(self, names: Sequence[str], encoded: Callable[[Any], str]) -> str | None:
        """Encode these attributes of the first object, if there is one. Raises NoSuchMethod."""
        if MAIN not in self._kept:
            return None
        main = self._kept[MAIN]
        for name in names:
            if not hasattr(main, name):
                raise NoSuchMethod(main, name)
        return encoded([getattr(main, name) for name in names])

    def _take(self, step: Step) -> Any:
        kept_as, target, method = action_of(step[0])
        try:
            args = [self._kept[each.name] if type(each) is Ref else each for each in step[1:]]
            owner = None if method == NEW else self._kept[target]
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
            self._kept[kept_as] = value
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
