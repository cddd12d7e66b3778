"""Writing a case as Java that compiles when it is pasted into the student's own class."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from grader.provisional.kinds import (
    Ref,
    StoredPython,
    Thrown,
    attributes,
    is_object,
    parts,
)
from grader.provisional.scripts import MAIN, NEW, Notation, action_of, show_briefly, starts_itself
from grader.translation import tr

from ..languages.tools import SYNTAX
from .names import camel, plain
from .outline import Member, outline_of, split
from .signatures import names_of, own, wanted
from .sources import Sources
from .value_types import boxed, type_for

_MOST_PARTS = 3_000  # Of one argument that is written whole.
_MOST_STEPS, _AT_EACH_END = 300, 10  # That are shown whole, and of a longer script.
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


def _atom(value: object) -> str:
    if isinstance(value, list | tuple | set | frozenset | dict):  # An empty one.
        return "[]" if isinstance(value, list | tuple) else "{}"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=not value.isprintable())
    return json.dumps(value) if value is None or isinstance(value, bool) else repr(value)


NOTATION = Notation(
    _atom,
    {
        **dict.fromkeys((list, tuple), ("[", "]")),
        **dict.fromkeys((set, frozenset, dict), ("{", "}")),
    },
)


class Writer:
    """Writes one case. Its values take the types that the student has declared."""

    def __init__(self, sources: Sources, function: StoredPython) -> None:
        self._sources, self._function = sources, function
        self._home = sources.homes[function.name]
        self._variables: dict[str, str] = {}  # What the class's type variables stand for.
        self._objects: dict[int, str] = {}
        self._lines: list[str] = []
        self._is_abridged = False

    def call(self, args: Sequence[Any]) -> tuple[str, bool]:
        """Say too whether it is abridged."""
        method, owner = self._method(self._function.name, args), self._home.written_as
        target = owner if method.has("static") else f"new {owner}()"
        call = f"{target}.{method.name}({self._arguments(method, args)});"
        return "\n".join([*self._lines, call]), self._is_abridged

    def script(self, steps: Sequence[Any], results: Sequence[Any], mark: str) -> tuple[str, bool]:
        """`results` are the model's, but for a failing step's. `mark` ends each variable's name."""
        throwing = {number for number, result in enumerate(results) if type(result) is Thrown}
        numbered = (
            [*enumerate(steps)] if starts_itself(steps) else [(-1, (NEW,)), *enumerate(steps)]
        )
        if len(numbered) > _MOST_STEPS:
            numbered[_AT_EACH_END:-_AT_EACH_END] = [(len(numbered) - 2 * _AT_EACH_END, ())]
        self._choose_variables([step for _, step in numbered if step])
        names: dict[str, str] = {}
        for number, step in numbered:
            if not step:
                self._is_abridged = True
                self._lines.append(tr("// … {count:,} more steps", count=number))
            elif number in throwing:
                line = self._statement(step, names, mark, keeps=False)
                self._lines.append(f"try {{ {line} }} catch (Exception expected) {{}}")
            else:
                self._lines.append(self._statement(step, names, mark, keeps=True))
        return "\n".join(self._lines), self._is_abridged

    def _statement(
        self, step: Sequence[Any], names: dict[str, str], mark: str, *, keeps: bool
    ) -> str:
        (kept_as, target, name), owner = action_of(step[0]), self._home.written_as
        args = [Ref(names.get(a.name, a.name)) if type(a) is Ref else a for a in step[1:]]
        method, type_name = self._method(name, args), "var"
        if name == NEW:
            chosen = ", ".join(self._variables.values())
            type_name = f"{owner}<{chosen}>" if chosen else owner
            text = f"new {owner}{'<>' if chosen else ''}({self._arguments(method, args)})"
        else:
            text = f"{names.get(target, target)}.{method.name}({self._arguments(method, args)})"
        if kept_as in names and keeps:
            return f"{names[kept_as]} = {text};"
        if kept_as and keeps:
            variable = (
                owner[0].lower() + owner[1:].replace(".", "") if kept_as == MAIN else camel(kept_as)
            )
            is_taken = variable == owner or variable in SYNTAX.keywords
            names[kept_as] = (f"my{variable.title()}" if is_taken else variable) + mark
            return f"{type_name} {names[kept_as]} = {text};"
        is_listed = re.match(r"(?:[\w.]+\.)?Iterator\b", method.returns)
        return f"{text}.forEachRemaining(System.out::println);" if is_listed else f"{text};"

    def _method(self, name: str, args: Sequence[Any]) -> Member:
        """Find the student's own, or else the one that is wanted."""
        known = *own(self._sources, self._function, name), *wanted(self._function, name)
        fitting = (each for each in known if len(each.parameter_types) == len(args))
        return next(fitting, Member("", names_of(self._function, name)[0]))

    def _choose_variables(self, steps: Sequence[Any]) -> None:
        seen: dict[str, list[Any]] = {name: [] for name in self._home.type.type_variables}
        for name, *args in steps if seen else ():
            method = self._method(action_of(name).method, args)
            for declared, value in zip(method.parameter_types, args, strict=False):
                seen.get(declared, []).extend([] if value is None else [value])
        self._variables = {
            name: boxed(type_for(values, lists=True)) for name, values in seen.items()
        }

    def _arguments(self, method: Member, args: Sequence[Any]) -> str:
        written, types = [], method.parameter_types or [""] * len(args)
        for value, declared in zip(args, types, strict=True):
            if sum(1 for _ in parts(value)) > _MOST_PARTS:
                self._is_abridged = True
                written.append(show_briefly(value))
                continue
            for variable in method.type_variables:
                declared = (
                    "" if re.search(rf"\b{re.escape(variable)}\b(?!\[)", declared) else declared
                )
            declared = re.sub(
                r"[\w$]+", lambda word: self._variables.get(word[0], word[0]), declared
            )
            self._build_objects(value)
            written.append(self._literal(value, declared, method.type_variables))
        return ", ".join(written)

    def _literal(self, value: Any, declared: str, variables: Sequence[str] = ()) -> str:
        raw, _, rest = declared.removeprefix("? extends ").partition("<")
        raw = raw.strip().rpartition(".")[2]
        if type(value) is Ref:
            return value.name
        if is_object(value):
            return self._objects[id(value)]
        if value is None or isinstance(value, bool | int | float | str):
            return _scalar(value, raw)
        if declared.endswith("[]") and not isinstance(value, dict):
            is_free = declared.partition("[")[0] in variables
            item = boxed(type_for([*value])) if is_free else declared[:-2]
            items = (self._literal(each, item).removeprefix(f"new {item} ") for each in value)
            return f"new {re.sub('<.*>', '', item)}[] {{{', '.join(items)}}}"
        if not raw or not (rest or raw in _CLASSES):
            raw = _INTERFACES.get(type(value), "List")
        first, second, *_ = *split(rest[:-1]), "", ""
        if isinstance(value, dict):
            entry = f"{self._named('Map')}.entry"
            pairs = (
                f"{entry}({self._literal(k, first)}, {self._literal(v, second)})"
                for k, v in value.items()
            )
            content = f"{self._named('Map')}.ofEntries({', '.join(pairs)})"
        else:
            maker = (
                f"{self._named('Arrays')}.asList" if None in value else f"{self._named('List')}.of"
            )
            content = f"{maker}({', '.join(self._literal(each, first) for each in value)})"
        return f"new {self._named(_CLASSES.get(raw, raw))}<>({content if value else ''})"

    def _named(self, name: str) -> str:
        """Name a class of java.util, in full unless the student's file has imported it."""
        imports = outline_of(self._sources.own[self._home.file]).imports
        is_hidden = any(each.name == name for each in self._sources.types())
        is_imported = f"java.util.{name}" in imports or ("java.util.*" in imports and not is_hidden)
        return name if is_imported else f"java.util.{name}"

    def _build_objects(self, value: object) -> None:
        """Make each with its shortest constructor, and then set its fields."""
        nodes = [each for each in parts(value) if is_object(each) and id(each) not in self._objects]
        members = {each.name: each.members or () for each in self._sources.types()}
        for node in nodes:
            name, kind = f"n{len(self._objects) + 1}", type(node).__name__
            made = [m.parameter_types for m in members.get(kind, ()) if m.name == kind]
            zeros = ", ".join(_ZEROS.get(each, "null") for each in min(made, key=len, default=[]))
            self._objects[id(node)] = name
            self._lines.append(f"{kind} {name} = new {kind}({zeros});")
        for node in nodes:
            fields = _fields(members.get(type(node).__name__, ()))
            settings = []
            for key, part in attributes(node).items():
                name, declared = fields.get(plain(key), (camel(key), ""))
                settings.append(
                    f"{self._objects[id(node)]}.{name} = {self._literal(part, declared)};"
                )
            self._lines.append(" ".join(settings))


def _fields(members: Sequence[Member]) -> Mapping[str, tuple[str, str]]:
    """Give the name and the type of each, by its plain name."""
    found: dict[str, tuple[str, str]] = {}
    for member in (each for each in members if not each.name and each.header):
        first, *others = split(re.sub(r"\b(?:public|protected|private|final) ", "", member.header))
        declared, _, name = first.rpartition(" ")
        found |= {plain(each): (each, declared) for each in (name, *others)}
    return found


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
        return (
            f'new java.math.BigInteger("{value:x}", 16)'
            if abs(value) >= 10**600
            else f'new java.math.BigInteger("{value}")'
        )
    if raw.lower() in ("short", "byte"):
        return f"({raw.lower()}) {value}"
    return f"{value}L" if raw == "Long" or needed == "long" else str(value)
