"""Lists, dicts and given objects that have crossed. Each side has a copy, and they are kept alike.

Every message carries the changes since the last. So an argument that is sorted in place comes back
sorted, and what a test appends to `stack.items` reaches the stack. Looking for changes takes time,
so only the most recent containers stay shared.
"""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, count, islice
from operator import is_
from types import MemberDescriptorType
from typing import Any

from .values import full_name, named

MOST_WEIGHT = 4_000  # In items, each container counting as `_WEIGHT` more.
_WEIGHT, _MOST_CANDIDATES = 30, 150
_KINDS = (defaultdict, OrderedDict, Counter, deque, list, dict, set, bytearray)
_BY_NAME = {kind.__name__: kind for kind in _KINDS}
_ARRAY = "numpy.ndarray"


def is_container(value: Any) -> bool:
    kind = type(value)
    return kind in _KINDS or (full_name(kind) == _ARRAY and not value.dtype.hasobject)


def recipe_for(container: Any) -> tuple[Any, ...]:
    """Say how to make an empty one."""
    kind = type(container)
    if kind is deque:
        return kind.__name__, (), container.maxlen
    if kind is defaultdict:
        return kind.__name__, container.default_factory
    if kind in _KINDS:
        return (kind.__name__,)
    return (_ARRAY, container.shape, container.dtype.str) if is_container(container) else (kind,)


def empty(kind: Any, *arguments: Any) -> Any:
    if kind == _ARRAY:
        array = named("numpy.zeros")(*arguments)
        if array.dtype.hasobject:  # Its bytes would be taken for addresses.
            raise ValueError(kind)
        return array
    if isinstance(kind, str):
        return _BY_NAME[kind](*arguments)
    return next(
        (base for base in (list, dict, set, deque) if issubclass(kind, base)), object
    ).__new__(kind)


def contents_of(container: Any) -> list[Any]:
    """An object of a given class has its attributes first, after their count."""
    if type(container) in _KINDS:
        return _items_of(container)
    if is_container(container):
        return [container.tobytes()]
    fields = dict(getattr(container, "__dict__", ()))
    for base in type(container).__mro__:
        for name, slot in vars(base).items():
            if type(slot) is MemberDescriptorType and name[:2] != "__" and hasattr(container, name):
                fields[name] = getattr(container, name)
    return [len(fields), *chain.from_iterable(fields.items()), *_items_of(container)]


def _items_of(container: Any) -> list[Any]:
    if isinstance(container, dict):
        items: Any = OrderedDict.items if isinstance(container, OrderedDict) else dict.items
        return [*chain.from_iterable(items(container))]
    for base in (list, set, deque, bytearray):
        if isinstance(container, base):
            return [*base.__iter__(container)]  # type: ignore[arg-type]
    return []


def refill(container: Any, contents: list[Any]) -> None:
    if type(container) in _KINDS:
        return _put_items(container, contents)
    if is_container(container):
        flat = named("numpy.frombuffer")(contents[0], container.dtype)
        container[...] = flat.reshape(container.shape)
        return None
    end = 2 * contents[0] + 1
    getattr(container, "__dict__", {}).clear()
    for name, value in zip(contents[1:end:2], contents[2:end:2], strict=True):
        # The test relies on the given class's own methods.
        if not (name.startswith("__") or callable(getattr(type(container), name, None))):
            object.__setattr__(container, name, value)
    return _put_items(container, contents[end:])


def _put_items(container: Any, items: list[Any]) -> None:
    base: Any = next((kind for kind in _KINDS if isinstance(container, kind)), None)
    if not base:
        return
    base.clear(container)
    if isinstance(container, dict):
        for key, value in zip(items[::2], items[1::2], strict=True):
            base.__setitem__(container, key, value)
    else:
        (base.update if base is set else base.extend)(container, items)


class Shared:
    """One side numbers its containers evenly, and the other oddly."""

    def __init__(self, first: int) -> None:
        self._numbers = count(first, 2)
        self._containers: dict[int, Any] = {}  # The most recently used comes last.
        self._snapshots: dict[int, list[Any]] = {}
        self._by_id: dict[int, int] = {}
        self.pinned: list[int] = []  # These are kept before any others.
        self.weight = 0

    def __iter__(self) -> Iterator[int]:
        return iter(self._containers)

    def __getitem__(self, number: int) -> Any:
        container = self._containers[number] = self._containers.pop(number)
        return container

    def number_of(self, container: object) -> int | None:
        return self._by_id.get(id(container))

    def add(self, container: object, number: int | None = None) -> int:
        number = next(self._numbers) if number is None else number
        self._containers[number], self._by_id[id(container)] = container, number
        self._snapshots[number] = []
        self.weight += _WEIGHT
        return number

    def settle(self, number: int) -> list[Any]:
        """Note that both sides now have its present contents, and give those."""
        contents = contents_of(self._containers[number])
        self.weight += len(contents) - len(self._snapshots[number])
        self._snapshots[number] = contents
        return contents

    def changed(self) -> Iterator[int]:
        for number, container in self._containers.items():
            before = self._snapshots[number]
            now = container if type(container) is list else contents_of(container)
            if len(now) != len(before) or not all(map(is_, now, before)):
                is_same_array = full_name(type(container)) == _ARRAY and now == before
                yield from () if is_same_array else [number]

    def worth_keeping(self) -> set[int]:
        """Choose up to half the most weight. A container stays only with all that it holds."""
        kept: set[int] = set()
        room = MOST_WEIGHT // 2
        for root in chain(self.pinned, islice(reversed(self._containers), _MOST_CANDIDATES)):
            found, weight, waiting = set(), 0, [root]
            while waiting and weight <= room:
                number = waiting.pop()
                if number in self._snapshots and number not in kept and number not in found:
                    found.add(number)
                    weight += _WEIGHT + len(self._snapshots[number])
                    waiting += self._inside(self._snapshots[number]) if weight <= room else ()
            if weight <= room:
                kept, room = kept | found, room - weight
        return kept

    def _inside(self, items: Iterable[Any]) -> Iterator[int]:
        for item in (waiting := [*items]):
            if id(item) in self._by_id:
                yield self._by_id[id(item)]
            elif issubclass(type(item), tuple | frozenset):
                waiting += item

    def keep(self, numbers: Collection[int]) -> None:
        self._containers = {n: each for n, each in self._containers.items() if n in numbers}
        self._snapshots = {n: self._snapshots[n] for n in self._containers}
        self._by_id = {id(container): n for n, container in self._containers.items()}
        self.pinned = [number for number in self.pinned if number in numbers]
        self.weight = sum(_WEIGHT + len(contents) for contents in self._snapshots.values())
