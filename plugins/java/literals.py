"""Writing values in Java: plainly in a sentence, or as expressions of a declared type."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any

from grader.provisional.kinds import Ref, attributes, is_object, parts
from grader.provisional.scripts import Notation

from .names import camel, plain
from .outline import outline_of, split
from .sources import Sources
from .value_types import type_for

_CLASSES = {
    **dict.fromkeys(("List", "Collection", "Iterable"), "ArrayList"),
    **dict.fromkeys(("Queue", "Deque"), "LinkedList"),
    **dict.fromkeys(("SortedSet", "NavigableSet"), "TreeSet"),
    **dict.fromkeys(("SortedMap", "NavigableMap"), "TreeMap"),
    "Set": "HashSet",
    "Map": "HashMap",
}
_INTERFACES: dict[type, str] = {dict: "Map", set: "Set", frozenset: "Set"}
_ZEROS = {"boolean": "false", **dict.fromkeys(("int", "long", "double", "float"), "0")}
_BRACKETS: dict[type, tuple[str, str]] = {
    **dict.fromkeys((list, tuple), ("[", "]")),
    **dict.fromkeys((set, frozenset, dict), ("{", "}")),
}
_MOST_DECIMAL_BITS = 2_000


def _atom(value: object) -> str:
    if type(value) in _BRACKETS:  # An empty one.
        return "".join(_BRACKETS[type(value)])
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=not value.isprintable())
    return json.dumps(value) if value is None or isinstance(value, bool) else repr(value)


NOTATION = Notation(_atom, _BRACKETS)


class Literals:
    """Writes for one of the student's files. Objects are first built by statements, in `lines`."""

    def __init__(self, sources: Sources, file: str, lines: list[str]) -> None:
        self._imports, self._lines = outline_of(sources.own[file]).imports, lines
        self._members = {each.name: each.members or () for each in sources.types()}
        self._objects: dict[int, str] = {}

    def of(self, value: Any, declared: str) -> str:
        self._build([e for e in parts(value) if is_object(e) and id(e) not in self._objects])
        return self._written(value, declared)

    def _written(self, value: Any, declared: str) -> str:
        raw, _, arguments = declared.removeprefix("? extends ").partition("<")
        raw = raw.strip().rpartition(".")[2]
        if type(value) is Ref:
            return value.name
        if is_object(value):
            return self._objects[id(value)]
        if value is None or isinstance(value, bool | int | float | str):
            return _scalar(value, raw)
        if declared.endswith("[]") and not isinstance(value, dict):
            item = declared.removesuffix("[]")
            items = (self._written(each, item).removeprefix(f"new {item} ") for each in value)
            return f"new {re.sub('<.*>', '', item)}[] {{{', '.join(items)}}}"
        if not (arguments or raw in _CLASSES):
            raw = _INTERFACES.get(type(value), "List")
        content = self._content(value, *split(arguments[:-1])[:2]) if value else ""
        return f"new {self._named(_CLASSES.get(raw, raw))}<>({content})"

    def _content(self, value: Any, first: str = "", second: str = "") -> str:
        if isinstance(value, dict):
            maps = self._named("Map")
            pairs = ((self._written(k, first), self._written(v, second)) for k, v in value.items())
            return f"{maps}.ofEntries({', '.join(f'{maps}.entry({k}, {v})' for k, v in pairs)})"
        items = ", ".join(self._written(each, first) for each in value)
        owner, method = ("Arrays", "asList") if None in value else ("List", "of")
        return f"{self._named(owner)}.{method}({items})"

    def _named(self, name: str) -> str:
        """Name a class of java.util, in full unless the file has imported it."""
        has_all = "java.util.*" in self._imports and name not in self._members
        return name if has_all or f"java.util.{name}" in self._imports else f"java.util.{name}"

    def _build(self, nodes: Sequence[Any]) -> None:
        """Make each with its shortest constructor, and then set its fields."""
        for node in nodes:
            name, kind = f"n{len(self._objects) + 1}", type(node).__name__
            made = [
                each.parameter_types for each in self._members.get(kind, ()) if each.name == kind
            ]
            zeros = ", ".join(_ZEROS.get(each, "null") for each in min(made, key=len, default=[]))
            self._objects[id(node)] = name
            self._lines.append(f"{kind} {name} = new {kind}({zeros});")
        for node in nodes:
            members, settings = self._members.get(type(node).__name__, ()), []
            fields = {plain(pair[0]): pair for each in members for pair in each.fields.items()}
            for key, part in attributes(node).items():
                field, declared = fields.get(plain(key), (camel(key), ""))
                written = self._written(part, declared)
                settings.append(f"{self._objects[id(node)]}.{field} = {written};")
            self._lines.append(" ".join(settings))


def _scalar(value: bool | int | float | str | None, raw: str) -> str:
    if isinstance(value, str):
        if raw in ("char", "Character") and len(value) == 1:
            return "'" + _atom(value)[1:-1].replace("'", "\\'") + "'"
        return _atom(value) + (".toCharArray()" if raw == "char[]" else "")
    if value is None or isinstance(value, bool):
        return _atom(value)
    if isinstance(value, float) and not math.isfinite(value):
        sign = "POSITIVE" if value > 0 else "NEGATIVE"
        return "Double.NaN" if math.isnan(value) else f"Double.{sign}_INFINITY"
    if isinstance(value, float) or (raw.lower() in ("double", "float") and abs(value) < 2**63):
        return repr(float(value)) + ("f" if raw.lower() == "float" else "")
    if "BigInteger" in (raw, needed := type_for([value])):
        digits = f'"{value:x}", 16' if value.bit_length() > _MOST_DECIMAL_BITS else f'"{value}"'
        return f"new java.math.BigInteger({digits})"
    if raw.lower() in ("short", "byte"):
        return f"({raw.lower()}) {value}"
    return f"{value}L" if raw == "Long" or needed == "long" else str(value)
