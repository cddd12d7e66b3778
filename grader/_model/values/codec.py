"""Plain data as one line of JSON, with its types intact. Standard library only, for the worker.

What JSON lacks is an object of one key: {"t": [...]} is a tuple, "s" a set, "f" a frozenset,
"d" a dict as pairs, "b" bytes and "i" a huge int, both in hexadecimal.
"""

import json
from array import array
from collections import deque
from collections.abc import Iterable, Iterator, MappingView
from itertools import islice, pairwise
from typing import Any

MAX_DEPTH = 300
_HUGE = 10**600  # Python may refuse to write longer ints in decimal.
_ATOMS = {type(None), bool, float}
_CONTAINERS = (list, tuple, set, frozenset, dict)
_BASES: tuple[type, ...] = (int, float, bytes, *_CONTAINERS)
_SEQUENCES = (deque, range, array, Iterator, MappingView)
_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class NotPlain(Exception):
    """The message completes "returned ..."."""


def encode(
    value: object, *, limit: int = 2**62, lenient: bool = False, converted: set[type] | None = None
) -> str:
    """Write `value` in at most `limit` characters.

    With `lenient`, generators and other sequences are read as lists, and numpy's values as plain.
    A subclass is written as its base, and added to `converted`.
    """
    if type(value) is int and -_HUGE < value < _HUGE:
        return str(value)
    text = _dumps(_Tagger(limit, lenient, converted).tag(value, 0))
    if len(text) > limit:
        raise NotPlain(_too_large(value))
    return text


class _Tagger:
    def __init__(self, room: int, lenient: bool, converted: set[type] | None) -> None:
        self.room, self.lenient, self.converted = room, lenient, converted

    def tag(self, value: Any, depth: int) -> object:
        kind = type(value)
        if kind in _ATOMS:
            return value
        if kind is int:
            if -_HUGE < value < _HUGE:
                return value
            self.spend(value.bit_length() // 4, value)
            return {"i": hex(value)}
        if kind is list:
            return self.items(value, depth)
        if kind is tuple:
            return {"t": self.items(value, depth)}
        if kind is str or kind is bytes:
            self.spend(len(value), value)
            return value if kind is str else {"b": value.hex()}
        if kind is set or kind is frozenset:
            return {kind.__name__[0]: sorted(self.items(value, depth), key=repr)}
        if kind is dict:
            self.enter(value, depth)
            return {
                "d": [[self.tag(k, depth + 1), self.tag(v, depth + 1)] for k, v in value.items()]
            }
        return self.tag(self.plain_form(value), depth)

    def items(self, values: Any, depth: int) -> list[object]:
        self.enter(values, depth)
        kinds = set(map(type, values))
        if kinds <= _ATOMS or (kinds == {int} and min(values) > -_HUGE and max(values) < _HUGE):
            return list(values)
        return [self.tag(item, depth + 1) for item in values]

    def plain_form(self, value: Any) -> object:
        if self.converted is not None:
            self.converted.add(type(value))
        if isinstance(value, str):
            return str.__str__(value)
        for base in _BASES:
            if isinstance(value, base):
                return base(value)
        if self.lenient and type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            return value.tolist()
        if self.lenient and isinstance(value, _SEQUENCES):
            return list(islice(value, self.room // 2 + 1))  # type: ignore[arg-type]
        raise NotPlain(f"an object of type {type(value).__name__}")

    def enter(self, container: Any, depth: int) -> None:
        if depth >= MAX_DEPTH:
            raise NotPlain(f"a value that contains itself or is nested over {MAX_DEPTH} deep")
        self.spend(2 * len(container), container)

    def spend(self, characters: int, value: object) -> None:
        self.room -= characters
        if self.room < 0:
            raise NotPlain(_too_large(value))


def _too_large(value: object) -> str:
    return f"a value ({type(value).__name__}) far larger than any right answer"


def decode(text: str) -> Any:
    """Read text that `encode` wrote."""
    return _decoder.decode(text)


def decode_untrusted(text: str) -> Any:
    """Read any text at all, raising only NotPlain."""
    try:
        value = decode(text)
    except (ValueError, TypeError, RecursionError):
        raise NotPlain("something that is not plain data") from None
    if text.count("[") > MAX_DEPTH and sum(1 for _ in levels(value)) > MAX_DEPTH + 1:
        raise NotPlain(f"a value nested over {MAX_DEPTH} deep")
    return value


def levels(value: object) -> Iterator[list[Any]]:
    """Yield the parts of `value`, one depth at a time."""
    level = [value]
    while level:
        yield level
        level = [part for item in level if type(item) in _CONTAINERS for part in _parts(item)]


def _parts(container: Any) -> Iterable[object]:
    return [*container, *container.values()] if type(container) is dict else container


def _untag(tagged: dict[str, Any]) -> object:
    ((tag, content),) = tagged.items()
    if tag == "t":
        return tuple(content)
    if tag == "i":
        return int(content, 16)
    if tag == "b":
        return bytes.fromhex(content)
    if tag == "d":
        _refuse_collisions([key for key, _ in content])
        return dict(content)
    if tag in ("s", "f"):
        _refuse_collisions(content)
        return set(content) if tag == "s" else frozenset(content)
    raise ValueError(f"unknown tag {tag!r}")


def _refuse_collisions(keys: list[object]) -> None:
    """Keys made to share a hash would take quadratic time to put in a set."""
    if len(keys) > 2000 and any(a == b for a, b in pairwise(sorted(map(hash, keys))[::1000])):
        raise ValueError("too many keys with one hash")


_decoder = json.JSONDecoder(object_hook=_untag)
