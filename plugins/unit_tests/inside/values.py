"""The standard types that cross between the two processes by value."""

from collections import UserList, UserString
from collections.abc import Callable, ItemsView, KeysView, Mapping
from importlib import import_module
from typing import Any

PLAIN = (bool, int, float, complex, str, bytes, tuple, frozenset, list, dict, set, bytearray)
UNCHANGING = (int, float, complex, str, bytes, tuple, frozenset)

_PURE_PATHS = ("PurePosixPath", "PureWindowsPath")
_PATHS = ("pathlib.PosixPath", "pathlib.WindowsPath")  # WebAssembly has only the first.
_TIMES = ("date", "time", "datetime", "timedelta", "timezone")
# Each is made again from the arguments that it would be pickled with.
_REDUCED = {
    *("builtins.range", "builtins.slice", "fractions.Fraction", "decimal.Decimal"),
    *(f"datetime.{name}" for name in _TIMES),
    *(f"pathlib.{name}" for name in _PURE_PATHS),
}
_ARGUMENTS: dict[str, Callable[[Any], tuple[Any, ...]]] = {
    **dict.fromkeys(_REDUCED, lambda value: value.__reduce__()[1]),
    **dict.fromkeys(_PATHS, lambda path: (path.as_posix(),)),
    "builtins.complex": lambda number: (number.real, number.imag),
    "uuid.UUID": lambda value: (value.hex,),
    "zoneinfo.ZoneInfo": lambda zone: (zone.key,),
}


class NoPlainForm(Exception):
    pass


def full_name(kind: type) -> str:
    return f"{str(kind.__module__).partition('.')[0]}.{kind.__name__}"


def named(name: str) -> Any:
    module, _, kind = ("pathlib.Path" if name in _PATHS else name).partition(".")
    return getattr(import_module(module), kind)


def is_value_type(name: str) -> bool:
    return name in _ARGUMENTS


def arguments_of(value: object) -> tuple[Any, ...]:
    return _ARGUMENTS[full_name(type(value))](value)


def plain_base(kind: type) -> type | None:
    return next((base for base in kind.__mro__ if base in PLAIN), None)


def plain_form(value: Any) -> object:
    """Give the plain data that an object stands for, as a named tuple does for a tuple."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Mapping):
        return dict(value.items())
    if base := plain_base(type(value)):
        return base(value)
    if isinstance(value, UserList | UserString):
        return value.data[:]
    if isinstance(value, KeysView | ItemsView):
        return set(value)
    raise NoPlainForm
