"""Data as one line of JSON, with its types intact. Standard library only, for the worker.

What JSON lacks is an object of one key: {"t": [...]} is a tuple, "s" a set, "f" a frozenset,
"d" a dict as pairs, "b" bytes and "i" a huge int, both in hexadecimal. "v" is a `Ref`, and "x" a
`Thrown`.

A value that needs more than that is {"g": [table, value]}. The table has a row for each object:
its class, its attributes and, where that is asked for, its row in the arguments. So nothing nests
deeper for a longer list, and sharing and cycles are kept. Inside, "o" is a row's number, "n" a
named tuple, "e" a member of an enum, and "q" an `Oracle`.
"""

import json
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, MappingView
from enum import Enum
from itertools import chain, islice, pairwise
from typing import Any

from grader._support.translation import phrase, tr

from .objects import ANY_CLASS, NO_CLASSES, Given, Oracle, Ref, Thrown, attributes

MAX_DEPTH = 300
TABLE, THROWN, ORACLE = '{"g":', '{"x":', '{"q":'  # How each of these begins.
_HUGE = 10**600  # Python may refuse to write longer ints in decimal.
_ATOMS = {type(None), bool, float}
_CONTAINERS = (list, tuple, set, frozenset, dict)
_BASES: tuple[type, ...] = (int, float, bytes, *_CONTAINERS)
_SEQUENCES = (deque, range, array, Iterator, MappingView)
_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class NotPlain(Exception):
    """The message completes "returned ...". A worker sends both parts, for the grader to word."""

    def __init__(self, what: str, detail: object = "") -> None:
        super().__init__(what, str(detail))

    def __str__(self) -> str:
        return tr(self.args[0]).replace("{detail}", self.args[1])  # Either may be a student's.


NOT_PLAIN = phrase("something that is not plain data")


def encode(
    value: object,
    *,
    limit: int = 2**62,
    lenient: bool = False,
    given: Given = NO_CLASSES,
    origins: Mapping[int, int] | None = None,
    converted: set[type] | None = None,
) -> str:
    """Write `value` in at most `limit` characters.

    With `lenient`, as for an answer, other sequences are read as lists, numpy's values as plain and
    named tuples as tuples. `origins` has the row of each object in the arguments, by its id.
    A subclass of a plain type is written as its base, and added to `converted`.
    """
    if value is None:
        return "null"
    if type(value) is int and -_HUGE < value < _HUGE:
        return str(value)
    tagger = _Tagger(limit, lenient, given, converted)
    tagged = tagger.tag(value, 0)
    text = _dumps({"g": [tagger.table(origins), tagged]} if tagger.needs_table else tagged)
    if len(text) > limit:
        raise _too_large(value)
    return text


class _Tagger:
    needs_table = False

    def __init__(self, room: int, lenient: bool, given: Given, converted: set[type] | None) -> None:
        self.room, self.lenient, self.given, self.converted = room, lenient, given, converted
        self.rows: dict[int, int] = {}
        self.objects: list[tuple[object, type]] = []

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
        if kind is Ref or kind is Thrown:
            return {"v" if kind is Ref else "x": value.name}
        if tagged := self.in_table(value, depth):
            self.needs_table = True
            return tagged
        return self.tag(self.plain_form(value), depth)

    def in_table(self, value: Any, depth: int) -> object:
        if type(value) is Oracle and not self.lenient:
            return {"q": [value.name, self.tag(value.secret, depth + 1), value.budget]}
        if not (kind := self.given.class_of(value)):
            return None
        if isinstance(value, Enum):
            return {"e": [kind.__name__, value.name]}
        if isinstance(value, tuple):
            return not self.lenient and {"n": [kind.__name__, self.items(value, depth)]}
        if isinstance(value, (str, *_BASES)):
            return None
        if id(value) not in self.rows:
            self.spend(20, value)
            self.rows[id(value)] = len(self.objects)
            self.objects.append((value, kind))
        return {"o": self.rows[id(value)]}

    def table(self, origins: Mapping[int, int] | None) -> list[object]:
        table: list[object] = []
        for node, kind in self.objects:  # It grows as links are followed.
            fields = {name: self.tag(part, 1) for name, part in attributes(node, kind).items()}
            origin = () if origins is None else (origins.get(id(node)),)
            table.append((kind.__name__, fields, *origin))
        return table

    def items(self, values: Any, depth: int) -> list[object]:
        self.enter(values, depth)
        kinds = set(map(type, values))
        if _need_no_tags(values, kinds):
            return list(values)
        if kinds in ({list}, {tuple}) and depth + 1 < MAX_DEPTH:  # Such as a grid, or many pairs.
            size = 2 * sum(map(len, values))
            cells = [*chain.from_iterable(values)] if size <= self.room else [values]
            if _need_no_tags(cells, set(map(type, cells))):
                self.room -= size
                return list(values) if list in kinds else [{"t": [*row]} for row in values]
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
        raise NotPlain(phrase("an object of type {detail}"), type(value).__name__)

    def enter(self, container: Any, depth: int) -> None:
        if depth >= MAX_DEPTH:
            raise NotPlain(
                phrase("a value that contains itself or is nested over {detail} deep"), MAX_DEPTH
            )
        self.spend(2 * len(container), container)

    def spend(self, characters: int, value: object) -> None:
        self.room -= characters
        if self.room < 0:
            raise _too_large(value)


def _need_no_tags(values: Any, kinds: set[type]) -> bool:
    return kinds <= _ATOMS or (kinds == {int} and min(values) > -_HUGE and max(values) < _HUGE)


def _too_large(value: object) -> NotPlain:
    what = phrase("a value ({detail}) far larger than any right answer")
    return NotPlain(what, type(value).__name__)


def decode(
    text: str,
    given: Given = ANY_CLASS,
    oracle: Callable[[Oracle], object] = lambda oracle: oracle,
    rows: list[Any] | None = None,
) -> Any:
    """Read text that `encode` wrote. `oracle` says what each becomes; `rows` gets the objects."""
    if TABLE not in text:
        return _decoder.decode(text)
    return _Builder(given, oracle, [] if rows is None else rows).built(json.loads(text), 0)


class _Builder:
    """Runs none of a class's own code, but its hash where an object is in a set."""

    def __init__(self, given: Given, oracle: Callable[[Oracle], object], rows: list[Any]) -> None:
        self.given, self.oracle, self.rows = given, oracle, rows

    def built(self, tagged: Any, depth: int) -> Any:
        if depth > 2 * MAX_DEPTH:
            raise ValueError("nested too deeply")
        if type(tagged) is list:
            return [self.built(item, depth + 1) for item in tagged]
        if type(tagged) is not dict:
            return tagged
        ((tag, content),) = tagged.items()
        if tag == "o":
            return self.rows[content]
        if tag == "g":
            self.fill(content[0], depth)
            return self.built(content[1], depth + 1)
        content = self.built(content, depth)
        if tag == "q":
            return self.oracle(Oracle(content[0], content[1], budget=content[2]))
        if tag in ("e", "n"):
            kind: Any = self.given.named(content[0])
            if self.given is ANY_CLASS:
                return content[1] if tag == "e" else tuple(content[1])
            return kind[content[1]] if tag == "e" else kind._make(content[1])
        return _untag({tag: content})

    def fill(self, table: list[Any], depth: int) -> None:
        self.rows[:] = [object.__new__(self.given.named(row[0])) for row in table]
        # Last first, so that an object is mostly whole by the time that a set needs its hash.
        for node, row in zip(reversed(self.rows), reversed(table), strict=True):
            for name, part in row[1].items():
                object.__setattr__(node, name, self.built(part, depth + 1))


def decode_untrusted(text: str, given: Given = NO_CLASSES) -> Any:
    """Read any text at all, raising only NotPlain."""
    try:
        value = decode(text, given, _no_oracle)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise NotPlain(NOT_PLAIN) from None
    if text.count("[") > MAX_DEPTH and sum(1 for _ in levels(value)) > MAX_DEPTH + 1:
        raise NotPlain(phrase("a value nested over {detail} deep"), MAX_DEPTH)
    return value


def _no_oracle(oracle: Oracle) -> object:
    raise ValueError("an answer holds no oracle")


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
    if tag in ("v", "x") and type(content) is str:
        return Ref(content) if tag == "v" else Thrown(content)
    raise ValueError(f"unknown tag {tag!r}")


def _refuse_collisions(keys: list[object]) -> None:
    """Keys made to share a hash would take quadratic time to put in a set."""
    if len(keys) > 2000 and any(a == b for a, b in pairwise(sorted(map(hash, keys))[::1000])):
        raise ValueError("too many keys with one hash")


_decoder = json.JSONDecoder(object_hook=_untag)
