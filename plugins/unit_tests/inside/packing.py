"""Writing values as JSON for the other process, and reading what it writes.

Plain data crosses by value, and so do the objects of given classes. Anything else gets a number,
and a stand-in on the other side. What JSON lacks is a list that starts with a tag. Containers are
written apart from the values that hold them, so that nothing nests deeper for a longer linked list.
"""

import sys
from collections.abc import Collection, Hashable, Iterable
from contextlib import suppress
from enum import Enum
from functools import reduce
from importlib import import_module
from typing import Any

from . import sharing, stand_ins, values
from .stand_ins import Description, OtherSide, StandInClass, about, is_stand_in

_HUGE = 10**600  # Python may refuse to write longer ints in decimal.
_ATOMS = {type(None), bool, float, str}
_CONSTANTS = {"NotImplemented": NotImplemented, "Ellipsis": Ellipsis}
Message = dict[str, Any]


class Packer:
    """One side's record of what has crossed. A subclass says which names it may look up."""

    def __init__(self, other_side: OtherSide, given: Collection[str], first: int) -> None:
        self.other_side, self.given = other_side, given
        self.shared = sharing.Shared(first)
        self._own: list[object] = []  # By number.
        self._own_numbers: dict[int, int] = {}  # By id, like the next.
        self._their_numbers: dict[int, int] = {}
        self._theirs: dict[int, Any] = {}
        self._classes: dict[int, tuple[Description, list[Any]]] = {}
        self._made_classes: dict[int, type] = {}
        self.objects_met = 0  # Counts all that is not plain data.

    def goes_by_name(self, module: str) -> bool:
        """Say whether the other side will look up a function of this module for itself."""
        return module in self.given

    def look_up(self, module: str, name: str) -> Any:
        """Find our own copy of a class or function, if it may be used. Raises LookupError."""
        try:
            found = reduce(getattr, name.split("."), import_module(module))
        except (ImportError, AttributeError):
            raise LookupError(name) from None
        return found

    def has_sent(self, value: object) -> bool:
        return id(value) in self._own_numbers

    def packed(self, value: object, *, with_changes: bool) -> Message:
        """Without changes, it has only the containers that `value` leads to."""
        self._message: Message = {"new": [], "objects": [], "contents": []}
        self._waiting = [*self.shared.changed()] if with_changes else []
        self._resent = None if with_changes else set[int]()
        message, message["value"] = self._message, self._pack(value)
        for number in self._waiting:  # It grows as links are followed.
            has_keys = isinstance(self.shared[number], dict | set)
            step = 2 if isinstance(self.shared[number], dict) else 1
            contents = self.shared.settle(number)
            items = self._items(contents)
            if has_keys and items is not contents:
                start = len(contents) % step  # A given class's attributes come after their count.
                items[start::step] = [self._pack(key, True) for key in contents[start::step]]
            message["contents"].append((number, items))
        return message

    def _items(self, items: Any, is_key: bool = False) -> Any:
        kinds = set(map(type, items))
        if kinds <= _ATOMS or (kinds == {int} and min(items) > -_HUGE and max(items) < _HUGE):
            return items if type(items) is list else [*items]
        return [self._pack(item, is_key) for item in items]

    def _pack(self, value: Any, is_key: bool = False) -> Any:
        kind = type(value)
        if kind in _ATOMS:
            return value
        if kind is int:
            return value if -_HUGE < value < _HUGE else ["int", hex(value)]
        if kind is tuple or kind is frozenset:
            return [kind.__name__, self._items(value, is_key or kind is frozenset)]
        if id(value) in self._their_numbers:
            self.objects_met += 1
            return ["yours", self._their_numbers[id(value)]]
        if sharing.is_container(value):
            return self._pack_container(value)
        if kind is bytes:
            return ["bytes", value.hex()]
        if value is NotImplemented or value is Ellipsis:
            return ["constant", repr(value)]
        self.objects_met += 1
        return self.pack_object(value, is_key)

    def _pack_container(self, container: object) -> Any:
        if (number := self.shared.number_of(container)) is None:
            recipe = self._items(sharing.recipe_for(container))
            self._waiting.append(number := self.shared.add(container))
            self._message["new"].append((number, recipe))
        elif self._resent is not None and number not in self._resent:
            self._waiting.append(number)
        if self._resent is not None:
            self._resent.add(number)
        return ["shared", number]

    def pack_object(self, value: Any, is_key: bool) -> Any:
        kind = type(value)
        if values.is_value_type(name := values.full_name(kind)):
            return ["value", name, self._items(values.arguments_of(value))]
        if name.startswith("numpy.") and getattr(value, "shape", None) == ():
            return self._pack(value.item())
        if issubclass(kind, type):
            return ["class", self._number_of_class(value)]
        if issubclass(kind, BaseException):
            args = value.__reduce__()[1] if issubclass(kind, OSError) else value.args
            fields = tuple(pair for pair in vars(value).items() if pair[0][:2] != "__")
            return ["error", *self._items((kind, tuple(args), fields, _text_of(value)))]
        if kind.__module__ in self.given and "<locals>" not in kind.__qualname__:
            if issubclass(kind, Enum):
                return ["name", kind.__module__, f"{kind.__qualname__}.{value.name}"]
            if issubclass(kind, tuple):
                return ["named tuple", self._pack(kind), self._items(value, is_key)]
            if values.plain_base(kind) not in values.UNCHANGING:
                return self._pack_container(value)
        if found := self._name_of(value):
            return ["name", *found]
        return ["object", self._number_of_object(value), self._details(value, is_key)]

    def _name_of(self, function: object) -> tuple[str, str] | None:
        if type(function).__name__ not in ("function", "builtin_function_or_method"):
            return None
        module, name = getattr(function, "__module__", None) or "", function.__qualname__  # type: ignore[attr-defined]
        found = getattr(sys.modules.get(module), name, None)
        return (module, name) if found is function and self.goes_by_name(module) else None

    def _details(self, value: Any, is_key: bool) -> dict[str, Any]:
        """A set cannot ask for a hash while it is being unpacked."""
        details = {"hash": hash(value)} if is_key and isinstance(value, Hashable) else {}
        if values.plain_base(type(value)) in values.UNCHANGING:
            details["plain"] = self._pack(values.plain_form(value), is_key)
        return details

    def _number_of_class(self, kind: type) -> int:
        if id(kind) not in self._own_numbers:
            bases = [self._pack(base) for base in kind.__bases__ if base is not object]
            self._introduce(kind, [stand_ins.description_of(kind), bases])
        return self._own_numbers[id(kind)]

    def _number_of_object(self, value: object) -> int:
        if id(value) not in self._own_numbers:
            self._introduce(value, self._number_of_class(type(value)))
        return self._own_numbers[id(value)]

    def _introduce(self, value: object, description: object) -> None:
        self._message["objects"].append((len(self._own), description))
        self._own_numbers[id(value)] = len(self._own)
        self._own.append(value)

    def unpacked(self, message: Message) -> Any:
        """A message that is not ours may raise any Exception."""
        for number, description in message["objects"]:
            self._meet(number, description)
        for number, recipe in message["new"]:
            kind, *arguments = self._unpack_all(recipe)
            if not (type(kind) is str or self._is_given(kind)):
                raise ValueError(kind)
            self.shared.add(sharing.empty(kind, *arguments), number)
        # Sets and dicts come last, as an object must be whole before it is hashed.
        innermost_first = reversed(message["contents"])
        for number, items in sorted(innermost_first, key=self._has_keys):
            sharing.refill(self.shared[number], self._unpack_all(items))
            self.shared.settle(number)
        return self._unpack(message["value"])

    def _has_keys(self, contents: tuple[int, object]) -> bool:
        return isinstance(self.shared[contents[0]], dict | set)

    def _is_given(self, kind: object) -> bool:
        is_class = issubclass(type(kind), type) and id(kind) not in self._their_numbers
        return is_class and kind.__module__ in self.given

    def _meet(self, number: int, description: Any) -> None:
        if type(description) is int:
            kind, (described, _) = self._made_class(description), self._classes[description]
            self._keep(number, stand_ins.new_object(self.other_side, kind, described))
        else:
            self._classes[number] = Description(*description[0]), description[1]

    def _keep(self, number: int, stand_in: object) -> None:
        self._theirs[number], self._their_numbers[id(stand_in)] = stand_in, number

    def _class(self, number: int) -> Any:
        """Give our own copy of it, where we have one."""
        if number not in self._theirs:
            described, _ = self._classes[number]
            try:
                self._theirs[number] = self.look_up(described.module, described.name)
            except LookupError:
                self._theirs[number] = self._made_class(number)
        return self._theirs[number]

    def _made_class(self, number: int) -> type:
        if number not in self._made_classes:
            described, packed_bases = self._classes[number]
            bases = self._unpack_all(packed_bases)
            if described.like == "exception":
                usable = [base for base in bases if issubclass(base, BaseException)]
                made = stand_ins.new_exception_class(described, usable)
            else:
                made = stand_ins.new_class(self.other_side, described, [*self._usable(bases)])
            self._made_classes[number], self._their_numbers[id(made)] = made, number
        return self._made_classes[number]

    def _usable(self, bases: list[type]) -> Iterable[type]:
        for base in bases:
            is_simple = self._is_given(base) and issubclass(StandInClass, type(base))
            if isinstance(base, StandInClass) or (is_simple and not values.plain_base(base)):
                yield base

    def _unpack_all(self, items: list[Any]) -> list[Any]:
        kinds = set(map(type, items))
        return [*map(self._unpack, items)] if list in kinds or dict in kinds else items

    def _unpack(self, packed: Any) -> Any:
        if type(packed) not in (list, dict):
            return packed
        match packed:
            case ["shared", number]:
                return self.shared[number]
            case ["tuple", items]:
                return tuple(self._unpack_all(items))
            case ["frozenset", items]:
                return frozenset(self._unpack_all(items))
            case ["int", digits]:
                return int(digits, 16)
            case ["bytes", digits]:
                return bytes.fromhex(digits)
            case ["constant", name]:
                return _CONSTANTS[name]
        self.objects_met += 1
        return self.unpack_object(packed)

    def unpack_object(self, packed: list[Any]) -> Any:
        match packed:
            case ["yours", number]:
                return self._own[number]
            case ["object", number, details]:
                return self._with_details(self._theirs[number], details)
            case ["class", number]:
                return self._class(number)
            case ["name", module, name]:
                return self.look_up(module, name)
            case ["value", name, arguments] if values.is_value_type(name):
                return values.named(name)(*self._unpack_all(arguments))
            case ["named tuple", kind, items] if self._is_given(kind := self._unpack(kind)):
                return tuple.__new__(kind, self._unpack_all(items))
            case ["error", *parts]:
                return _new_error(*self._unpack_all(parts))
        raise ValueError("no such value")

    def _with_details(self, stand_in: Any, details: dict[str, Any]) -> Any:
        known = about(stand_in)
        known.hash = int(details.get("hash", known.hash))
        if "plain" in details:
            known.plain = self._unpack(details["plain"])
            if is_stand_in(known.plain):
                raise ValueError("not plain")
        return stand_in


def _text_of(error: BaseException) -> str:
    with suppress(Exception):
        return str(error)
    return ""


def _new_error(kind: Any, args: tuple[Any, ...], fields: Any, text: str) -> BaseException:
    """Runs no constructor but Python's own."""
    if not issubclass(kind, BaseException):
        raise ValueError("not an exception")
    error: BaseException = kind.__new__(kind, *args)
    builtin: Any = next(
        base
        for base in kind.__mro__
        if getattr(sys.modules["builtins"], base.__name__, None) is base
    )
    try:
        builtin.__init__(error, *args)
    except TypeError:
        error.args = args
    own = {k: v for k, v in fields if k[:2] != "__" and not callable(getattr(kind, k, None))}
    vars(error).update(own, __text__=str(text))
    return error
