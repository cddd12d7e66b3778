"""What stands for an object, or a class, of the other process. Each use of one is passed on."""

from abc import ABCMeta
from collections.abc import Callable
from dataclasses import dataclass, field, fields, is_dataclass, make_dataclass
from enum import EnumType
from io import BufferedIOBase, TextIOBase
from types import FunctionType, GeneratorType, MethodType
from typing import Any, NamedTuple, Protocol

from .values import PLAIN, plain_base


def _special(names: str) -> tuple[str, ...]:
    return tuple(f"__{name}__" for name in names.split())


_SIGNS = "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift divmod"
EQUALITY, ORDER = _special("eq ne"), _special("lt le gt ge")
ARITHMETIC = _special(" ".join(side + sign for sign in _SIGNS.split() for side in ("", "r", "i")))
OPERATORS = (
    *(*EQUALITY, *ORDER, *ARITHMETIC),
    *_special("call iter next reversed len contains getitem setitem delitem enter exit"),
    *_special("bool hash str format int float complex index round trunc floor ceil"),
    *_special("neg pos abs invert fspath"),
)
ALWAYS = _special("repr dir copy deepcopy")
OF_ENUMS = _special("iter len getitem contains")
_FILES = (TextIOBase, BufferedIOBase)
_LIKENESSES = {kind.__name__: kind for kind in (*PLAIN, GeneratorType, *_FILES)}
NOTHING = object()


class OtherSide(Protocol):
    def attribute(self, stand_in: Any, name: str) -> Any: ...

    def operate(self, stand_in: Any, name: str, /, *args: Any, **kwargs: Any) -> Any: ...

    def refuse_subclass(self, base: type) -> None: ...


class Description(NamedTuple):
    """What one side tells the other of a class."""

    module: str
    name: str
    doc: str | None
    operators: list[str]
    like: str  # A built-in type that it is or extends, or "enum" or "exception".
    is_hashable: bool
    fields: list[str] | None  # Of a dataclass.


def description_of(kind: type) -> Description:
    own = {name for base in kind.__mro__[:-1] for name, it in vars(base).items() if it is not None}
    like = (plain_base(kind) or kind).__name__
    like = next((base.__name__ for base in _FILES if issubclass(kind, base)), like)
    like = "exception" if issubclass(kind, BaseException) else like
    return Description(
        str(kind.__module__),
        kind.__qualname__,
        kind.__doc__ if isinstance(kind.__doc__, str) else None,
        [name for name in OPERATORS if name in own] + ["enum"] * isinstance(kind, EnumType),
        like,
        kind.__hash__ is not None,
        [each.name for each in fields(kind)] if is_dataclass(kind) else None,
    )


@dataclass
class About:
    other_side: OtherSide
    like: type | None
    plain: object = NOTHING  # What it stands for, where that cannot change.
    hash: int = 0  # As it was when the object last crossed as a key.
    is_sound: bool = False  # Whether it is known not to equal everything.
    notes: dict[str, object] = field(default_factory=dict)  # Private attributes set on this side.


def about(stand_in: object) -> About:
    found: About = object.__getattribute__(stand_in, "_about")
    return found


class StandInClass(ABCMeta):
    _other_side: OtherSide

    def __init__(cls, name: str, bases: tuple[type, ...], names: dict[str, Any]) -> None:
        if "_other_side" not in names:
            cls._other_side.refuse_subclass(next(b for b in bases if isinstance(b, StandInClass)))

    def __getattr__(cls, name: str) -> Any:
        return cls._other_side.attribute(cls, name)

    def __setattr__(cls, name: str, value: object) -> None:
        if name in ("__abstractmethods__", "_abc_impl"):  # ABCMeta's own.
            type.__setattr__(cls, name, frozenset() if name[1] == "_" else value)
        else:
            cls._other_side.operate(cls, "set", name, value)

    def __delattr__(cls, name: str) -> None:
        cls._other_side.operate(cls, "delete", name)

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return cls._other_side.operate(cls, "__call__", *args, **kwargs)

    def __dir__(cls) -> Any:
        return cls._other_side.operate(cls, "__dir__")


def _of_class(name: str) -> Callable[..., Any]:
    return lambda cls, *args: cls._other_side.operate(cls, name, *args)


_StandInEnum = type("_StandInEnum", (StandInClass,), {n: _of_class(n) for n in OF_ENUMS})


class StandIn:
    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":  # So that `isinstance` takes a named tuple for a tuple.
            return about(self).like or type(self)
        if name in OPERATORS or name in ALWAYS or name == "__dataclass_fields__":
            return object.__getattribute__(self, name)
        return about(self).other_side.attribute(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        about(self).other_side.operate(self, "set", name, value)

    def __delattr__(self, name: str) -> None:
        about(self).other_side.operate(self, "delete", name)


def is_stand_in(value: object) -> bool:
    return isinstance(type(value), StandInClass) or issubclass(type(value), StandInClass)


def _passed_on(name: str) -> Callable[..., Any]:
    def method(self: StandIn, /, *args: Any, **kwargs: Any) -> Any:
        args = (*args[:2], None) if name == "__exit__" else () if name in ALWAYS else args
        return about(self).other_side.operate(self, name, *args, **kwargs)

    return method


def _bound(function: Any, instance: object, owner: object = None) -> Any:
    return function if instance is None else MethodType(function, instance)


def new_class(other_side: OtherSide, described: Description, bases: list[type]) -> type:
    """Its `bases` are stand-ins, or given classes. It has only the operators of the real one."""
    names: dict[str, Any] = {"_other_side": other_side, **_identity(described)}
    names |= {
        n: _passed_on(n) for n in (*OPERATORS, *ALWAYS) if n in (*described.operators, *ALWAYS)
    }
    names.setdefault("__hash__", object.__hash__)
    if not described.is_hashable:
        names["__hash__"] = None
    if described.like == FunctionType.__name__:  # So that it can be patched in as a method.
        names["__get__"] = _bound
    if described.fields is not None:  # So that `asdict`, `replace` and `fields` work.
        bare = make_dataclass("Fields", described.fields, init=False, repr=False, eq=False)
        names["__dataclass_fields__"] = vars(bare)["__dataclass_fields__"]
    is_first = not any(isinstance(base, StandInClass) for base in bases)
    ordered = sorted(bases, key=lambda base: not isinstance(base, StandInClass))
    kind = _StandInEnum if "enum" in described.operators else StandInClass
    made: type = kind(names.pop("__name__"), (*[StandIn] * is_first, *ordered), names)
    return made


def new_object(other_side: OtherSide, kind: type, described: Description) -> Any:
    stand_in: Any = object.__new__(kind)
    object.__setattr__(stand_in, "_about", About(other_side, _LIKENESSES.get(described.like)))
    return stand_in


def new_exception_class(described: Description, bases: list[type]) -> type:
    """It is a real one, which `except` can catch."""
    names = {**_identity(described), "__str__": lambda error: vars(error).get("__text__", "")}
    return type(names.pop("__name__"), tuple(bases) or (BaseException,), names)


def _identity(described: Description) -> dict[str, Any]:
    name = described.name.rpartition(".")[2]
    return {"__name__": name, "__module__": described.module, "__doc__": described.doc}
