"""The conversation between the two processes. They take turns, and either may ask the other."""

import copy
import json
from _thread import RLock
from typing import Any

from .packing import Message, Packer
from .sharing import MOST_WEIGHT
from .stand_ins import ALWAYS, EQUALITY, NOTHING, OPERATORS, about
from .values import plain_form

ASKS, RETURNS, RAISES = "asks", "returns", "raises"

_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_FUNCTIONS: dict[str, Any] = {
    "get": getattr,
    "set": setattr,
    "delete": delattr,
    "plain": plain_form,
    "__repr__": repr,
    "__dir__": dir,
    "__copy__": copy.copy,
    "__deepcopy__": copy.deepcopy,
}


class Link:
    """One end. A subclass carries the lines, and says what the other side may ask."""

    packer: Packer

    def __init__(self) -> None:
        self.lock = RLock()  # Threads take turns, a whole question each.
        self.depth = 0  # Of the questions that are being answered, on either side.

    def exchange(self, line: str) -> str:
        raise NotImplementedError

    def beside(self, verb: str, value: object) -> Message:
        """Give whatever else a message is to carry."""
        return {}

    def read(self, line: str) -> tuple[str, Any]:
        message = json.loads(line)
        return message["verb"], self.packer.unpacked(message)

    def ask(self, target: object, name: str, /, *args: Any, **kwargs: Any) -> Any:
        with self.lock:
            self.depth += 1
            try:
                verb, value = self._turn(ASKS, (target, name, args, tuple(kwargs.items())))
                while verb == ASKS:
                    verb, value = self.answer(value)
            finally:
                self.depth -= 1
        if verb == RAISES:
            raise value
        return value

    def answer(self, question: Any) -> tuple[str, Any]:
        """Give what the other side says next."""
        self.depth += 1
        try:
            target, name, args, kwargs = question
            verb, value = RETURNS, self.perform(target, name, args, dict(kwargs))
        except BaseException as error:
            verb, value = RAISES, error
        try:
            line = self._line(verb, value)
        finally:
            self.depth -= 1
        return self.read(self.exchange(line))

    def perform(self, target: Any, name: str, args: Any, kwargs: dict[str, Any]) -> Any:
        if name == "__call__":
            return target(*args, **kwargs)
        if name == "method":
            return getattr(target, args[0])(*args[1:], **kwargs)
        if name in OPERATORS and name not in ALWAYS:
            method = next(vars(k)[name] for k in type(target).__mro__ if name in vars(k))
            bind = getattr(type(method), "__get__", None)
            return (bind(method, target, type(target)) if bind else method)(*args, **kwargs)
        return _FUNCTIONS[name](target, *args)

    def attribute(self, stand_in: Any, name: str) -> Any:
        if self.packer.is_unpacking:
            raise AttributeError(name)
        return self.operate(stand_in, "get", name)

    def operate(self, stand_in: Any, name: str, /, *args: Any, **kwargs: Any) -> Any:
        if not self.packer.is_unpacking:
            return self.ask(stand_in, name, *args, **kwargs)
        # It is a key, and so unlike the others.
        if name in EQUALITY:
            return NotImplemented
        if name == "__hash__":
            known = about(stand_in)
            return known.hash if known.plain is NOTHING else hash(known.plain)
        raise TypeError(f"{name} is needed too soon")

    def refuse_subclass(self, base: type) -> None:
        raise TypeError(f"{base.__name__} cannot be subclassed")

    def _turn(self, verb: str, value: object) -> tuple[str, Any]:
        return self.read(self.exchange(self._line(verb, value)))

    def _line(self, verb: str, value: object) -> str:
        # Or a sort would look through its whole list each time that it calls for a key.
        with_changes = self.depth == 1 or self.packer.shared.weight <= MOST_WEIGHT
        message = self.packer.packed(value, with_changes=with_changes)
        return _dumps(message | self.beside(verb, value) | {"verb": verb})
