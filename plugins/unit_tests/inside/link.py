"""The conversation between the two processes. They take turns, and either may ask the other."""

import copy
import json
import sys
from _thread import RLock
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from grader.provisional.interpreter import depth

from .letters import GARBLED, TOO_LARGE
from .packing import Message, Packer
from .sharing import MOST_WEIGHT
from .stand_ins import EQUALITY, NOTHING, OPERATORS, about
from .values import plain_form

ASKS, RETURNS, RAISES = "asks", "returns", "raises"

_SPARE_FRAMES = 100_000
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
        self.is_busy = False  # While it is, nothing can be asked.

    def exchange(self, line: str) -> str:
        raise NotImplementedError

    def beside(self, verb: str, value: object) -> Message:
        """Give whatever else a message is to carry."""
        return {}

    def heard(self, message: Message, value: object) -> None:
        """Take in whatever else a message carries."""

    def break_off(self, cause: str) -> NoReturn:
        """End the conversation, as the two sides may no longer agree."""
        raise NotImplementedError

    def read(self, line: str) -> tuple[str, Any]:
        try:
            with self.busy():
                message = json.loads(line)
                verb, value = message["verb"], self.packer.unpacked(message)
            if verb not in (ASKS, RETURNS) and not issubclass(type(value), BaseException):
                raise ValueError(verb)
        except Exception:
            self.break_off(TOO_LARGE if line.strip() == TOO_LARGE else GARBLED)
        self.heard(message, value)
        return verb, value

    def ask(self, target: object, name: str, /, *args: Any, **kwargs: Any) -> Any:
        with self.lock:
            self.depth += 1
            try:
                verb, value = self._turn(ASKS, (target, name, args, tuple(kwargs.items())))
                while verb == ASKS:
                    verb, value = self.answer(value)
            finally:
                self.depth -= 1
        if verb != RETURNS:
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
        if name in OPERATORS:
            method = next(vars(k)[name] for k in type(target).__mro__ if name in vars(k))
            bind = getattr(type(method), "__get__", None)
            return (bind(method, target, type(target)) if bind else method)(*args, **kwargs)
        return _FUNCTIONS[name](target, *args)

    def attribute(self, stand_in: Any, name: str) -> Any:
        if self.is_busy:
            raise AttributeError(name)
        return self.operate(stand_in, "get", name)

    def operate(self, stand_in: Any, name: str, /, *args: Any, **kwargs: Any) -> Any:
        if not self.is_busy:
            return self.ask(stand_in, name, *args, **kwargs)
        if name in EQUALITY:  # It is a key, and so unlike the others.
            return NotImplemented
        if name == "__hash__":
            known = about(stand_in)
            return known.hash if known.plain is NOTHING else hash(known.plain)
        if name in ("__repr__", "__str__"):  # For an exception's message.
            return f"<{type(stand_in).__name__}>"
        if name == "__dir__":
            return []
        raise TypeError(f"{name} is needed too soon")

    def refuse_subclass(self, base: type) -> None:
        raise TypeError(f"{base.__name__} cannot be subclassed")

    def _turn(self, verb: str, value: object) -> tuple[str, Any]:
        return self.read(self.exchange(self._line(verb, value)))

    def _line(self, verb: str, value: object) -> str:
        # Or a sort would look through its whole list each time that it calls for a key.
        with_changes = self.depth == 1 or self.packer.shared.weight <= MOST_WEIGHT
        try:
            with self.busy():
                message = self.packer.packed(value, with_changes=with_changes)
                return _dumps(message | self.beside(verb, value) | {"verb": verb})
        except Exception:
            self.break_off(GARBLED)

    @contextmanager
    def busy(self) -> Iterator[None]:
        """For work of our own. Values may nest deeper than the code that made them recursed."""
        was_busy, self.is_busy, usual = self.is_busy, True, sys.getrecursionlimit()
        depth.set_recursion_limit(usual + _SPARE_FRAMES)
        try:
            yield
        finally:
            self.is_busy = was_busy
            depth.set_recursion_limit(usual)
