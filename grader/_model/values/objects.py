"""Values that are not plain data: markers, and given classes' objects. Standard library only."""

import dis
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from functools import cache
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

from grader._support.translation import tr

LONGEST_MESSAGE = 300  # Of an exception, as far as it is shown or compared.
_ATOMS = {type(None), bool, int, float, str, bytes}
_CLASS = re.compile(r"^class +(\w+)", re.MULTILINE)
_SEQUENCES = (list, tuple, set, frozenset)


@dataclass(frozen=True)
class Ref:
    """In a script, an argument that is the object kept as `name`. The first one is "self"."""

    name: str

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Thrown:
    """The result of a step that raised one of the exceptions that it may."""

    name: str  # Of its class. Where messages count, ": " and its own follow.

    def __repr__(self) -> str:
        return tr("raises {name}", name=self.name)


def thrown(declared: type, error: BaseException, with_message: bool) -> Thrown:
    message = f": {str(error)[:LONGEST_MESSAGE]}" if with_message else ""
    return Thrown(declared.__name__ + message)


@dataclass(frozen=True, eq=False)
class Oracle:
    """An argument that students call, and cannot look inside.

    A call `oracle(*question)` is answered in the grader by `function(secret, *question)`, which is
    in judges.py and may raise `Wrong`. With a `budget`, more calls than that fail the case.
    """

    function: Callable[..., Any] | str
    secret: Any = None
    _: KW_ONLY
    budget: int | None = None

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", self.function))


_NOT_OBJECTS = (str, *_SEQUENCES, dict, Enum, Ref, Thrown, Oracle)


class Given:
    """The classes of a given.py, and those of other given modules."""

    def __init__(
        self,
        module: ModuleType | None = None,
        sources: Mapping[str, str] = {},
        load: Callable[[str], ModuleType] = import_module,
    ) -> None:
        """One of `sources` is loaded only when its class is met, as it may be a script."""
        names = vars(module) if module else {}
        own = (
            v for v in names.values() if isinstance(v, type) and v.__module__ == names["__name__"]
        )
        self.classes = {kind.__name__: kind for kind in own if not issubclass(kind, BaseException)}
        self._homes = {name: home for home in sources for name in _CLASS.findall(sources[home])}
        self._load = load
        self._known: dict[type, type | None] = {}

    def __bool__(self) -> bool:
        return bool(self.classes or self._homes)

    def named(self, name: str) -> type:
        if name not in self.classes:
            kind = vars(self._load(self._homes[name]))[name]
            if not isinstance(kind, type) or issubclass(kind, BaseException):
                raise KeyError(name)
            self.classes[name] = kind
        return self.classes[name]

    def has(self, kind: Any) -> bool:
        try:
            return self.named(getattr(kind, "__name__", "")) is kind
        except KeyError:
            return False

    def class_of(self, value: object) -> type | None:
        """Find the given class that a value is, or whose attributes its own class has."""
        if (kind := type(value)) not in self._known:
            self._known[kind] = next(filter(self.has, kind.__mro__), None) or self._lookalike(value)
        return self._known[kind]

    def _lookalike(self, value: object) -> type | None:
        def fits(kind: Any) -> bool:
            if {Enum, tuple} & {*kind.__mro__}:
                return isinstance(value, Enum | tuple) and kind.__name__ == type(value).__name__
            needed = fields_of(kind, "__init__")
            return bool(needed) and all(hasattr(value, name) for name in needed)

        def likeness(kind: type) -> tuple[bool, int]:
            return kind.__name__ == type(value).__name__, len(fields_of(kind))

        return max(filter(fits, self.classes.values()), key=likeness, default=None)


class _StandIns(Given):
    """Makes up a class for any name, where a value is only measured or passed on."""

    def named(self, name: str) -> type:
        return self.classes.setdefault(name, type(name, (), {}))

    def class_of(self, value: object) -> type | None:
        return type(value)


NO_CLASSES, ANY_CLASS = Given(), _StandIns()


@cache
def fields_of(kind: Any, only_in: str = "") -> tuple[str, ...]:
    """Name the attributes that a class declares, or that its methods set."""
    names: list[str] = []
    for base in reversed(kind.__mro__):
        slots = vars(base).get("__slots__", ())
        names += [
            *vars(base).get("__dataclass_fields__", ()),
            *([slots] if type(slots) is str else slots),
        ]
        for name, method in vars(base).items():
            if isinstance(method, FunctionType) and only_in in ("", name):
                steps = dis.get_instructions(method)
                names += [step.argval for step in steps if step.opname == "STORE_ATTR"]
    return tuple(dict.fromkeys(name for name in names if not name.startswith("__")))


def attributes(node: Any, kind: type | None = None) -> dict[str, Any]:
    """Read the fields of `kind`. Whatever else a student has hung on the object is left out."""
    names = fields_of(kind or type(node)) or getattr(node, "__dict__", ())
    return {name: getattr(node, name) for name in names if hasattr(node, name)}


def is_object(value: object) -> bool:
    return type(value) not in _ATOMS and not isinstance(value, _NOT_OBJECTS)


def parts(value: object) -> Iterator[Any]:
    """Yield everything in a value, and each object once, however deep or cyclic it is."""
    waiting, seen = [value], set()
    while waiting:
        if is_object(part := waiting.pop()):
            if id(part) in seen:
                continue
            seen.add(id(part))
            waiting += reversed(attributes(part).values())
        else:
            waiting += reversed(_inside(part))
        yield part


def links(value: object) -> Iterator[Any]:
    """Yield the objects that a value is or holds, but not those that they lead to."""
    if is_object(value):
        yield value
    elif not set(map(type, inside := _inside(value))) <= _ATOMS:
        for part in inside:
            yield from links(part)


def has_objects(value: object) -> bool:
    return any(True for _ in links(value))


def _inside(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if type(value) is Oracle:
        return [value.secret]
    return [*value] if isinstance(value, _SEQUENCES) else []


def is_frozen(node: object) -> bool:
    """Such an object is a value, so it does not matter whether it is shared."""
    return bool(getattr(getattr(node, "__dataclass_params__", None), "frozen", False))
