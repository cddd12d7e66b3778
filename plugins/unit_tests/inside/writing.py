"""Writing one use of the student's code as Python, with gaps for the objects that it names."""

import ast
import builtins
import inspect
import linecache
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import cache
from itertools import count, repeat
from textwrap import dedent
from types import CodeType, FunctionType
from typing import Any

from grader.provisional.values import attributes, literal

from . import sharing, values
from .ownership import is_tests_file, is_tests_module
from .stand_ins import NOTHING, about, is_stand_in

_SIGNS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "add": "+"}
_SIGNS |= {"sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**"}
_SIGNS |= {"matmul": "@", "and": "&", "or": "|", "xor": "^", "lshift": "<<", "rshift": ">>"}
_FUNCTIONS = "len iter next reversed bool hash str repr format int float complex round abs dir"
_FORMS = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in _SIGNS.items()},
    **{f"__r{name}__": f"{{1}} {sign} {{0}}" for name, sign in _SIGNS.items()},
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
    "__setitem__": "{0}[{1}] = {2}",
    "__delitem__": "del {0}[{1}]",
    "__neg__": "-{0}",
}
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", dict: "{}"}
_ATOMS = {type(None), bool, int, float, str, bytes}
_MOST_ITEMS, _LONGEST_TEXT = 600, 2_000
_LONGEST_DEFINITION = 400
_COST_OF_NESTING = 5  # In items. It also ends a list that holds itself.


def form_of(name: str, target: str, args: list[str], member: object) -> str:
    """`member` is the first argument itself, for the uses that name an attribute."""
    if name in ("member", "get"):
        return f"{target}.{member}"
    if name == "set":
        return f"{target}.{member} = {args[1]}"
    if name == "delete":
        return f"del {target}.{member}"
    if name == "method":
        return f"{target}.{member}({', '.join(args[1:])})"
    if name == "__call__":
        return f"{target}({', '.join(args)})"
    if name.strip("_") in _FUNCTIONS.split():
        return f"{name.strip('_')}({', '.join([target, *args])})"
    if name in _FORMS:
        return _FORMS[name].format(target, *args)
    return f"{target}.{name}({', '.join(args)})"


class Writer:
    """Serves one line. `known` has the expression for each of the student's objects, by its id."""

    def __init__(self, known: Mapping[int, str], given: Iterable[str]) -> None:
        self._known, self._given, self._room = known, given, _MOST_ITEMS
        self.imports: set[tuple[str, str]] = set()
        self.definitions: list[str] = []
        self.is_abridged = False

    def write(self, value: Any) -> str:
        kind = type(value)
        self._room -= 1 if kind in _ATOMS else _COST_OF_NESTING
        if kind in _ATOMS:
            return self._within_room(literal(value))
        if id(value) in self._known:
            return self._known[id(value)]
        if kind in _BRACKETS and (value or kind is not set):
            start, end = tuple(_BRACKETS[kind])
            comma = "," * (kind is tuple and len(value) == 1)
            return f"{start}{', '.join(self._items(value))}{comma}{end}"
        if is_stand_in(value):
            plain = NOTHING if isinstance(value, type) else about(value).plain
            return self._gap(kind.__name__) if plain is NOTHING else self.write(plain)
        if kind.__name__ == "Member":
            return f"{self.write(value._parts[1])}.{value._parts[2]}"
        return self._other(value)

    def _items(self, container: Any) -> Iterator[str]:
        for item in container:
            if self._room < 0:
                self.is_abridged = True
                yield "…"
                return
            after = f": {self.write(container[item])}" if type(container) is dict else ""
            yield self.write(item) + after

    def _other(self, value: Any) -> str:
        kind = type(value)
        if kind is FunctionType and value.__name__ == "<lambda>":
            return _source_of(value.__code__) or self._gap("lambda")
        if isinstance(value, type | FunctionType) or kind.__name__ == "builtin_function_or_method":
            return self._name_of(value)
        if kind.__module__ in self._given or _definition_of(kind):
            return self._given_object(value)
        if kind in (count, repeat):
            return f"{self._name_of(kind)}({repr(value).partition('(')[2]}"
        if kind in (frozenset, set, range, slice, complex) or sharing.is_container(value):
            self._name_of(kind)
            return self._within_room(repr(value))
        if values.is_value_type(name := values.full_name(kind)):
            module = name.partition(".")[0]
            self.imports.add((module, "" if repr(value).startswith(name) else kind.__name__))
            return repr(value)
        return self._gap(kind.__name__)

    def _given_object(self, value: Any) -> str:
        """Write a call of its class, if it has kept each argument under that one's name."""
        kind, fields = self._name_of(type(value)), attributes(value)
        if isinstance(value, Enum):
            return f"{kind}.{value.name}"
        if isinstance(value, tuple):
            return f"{kind}({', '.join(self._items(value))})"
        if {*(parameters := _parameters_of(value.__class__))} <= fields.keys():
            return f"{kind}({', '.join(self._items([fields[name] for name in parameters]))})"
        return self._gap(f"{kind} {', '.join(self._items(fields))}")

    def _name_of(self, value: Any) -> str:
        module, name = str(value.__module__), str(value.__name__)
        if module in self._given or module in ("collections", "itertools", "math", "operator"):
            self.imports.add((module, name))
        elif definition := _definition_of(value):
            self.definitions.append(definition)
        elif module != "builtins":
            return self._gap(name)
        return name

    def _gap(self, what: str) -> str:
        self.is_abridged = True
        return f"<{what}>"

    def _within_room(self, text: str) -> str:
        self.is_abridged |= len(text) > _LONGEST_TEXT
        return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


@cache
def _parameters_of(kind: Any) -> list[str]:
    return [*inspect.signature(kind).parameters]


@cache
def _source_of(code: CodeType) -> str:
    """Find a lambda that is alone on its line, and uses no variable of the test's."""
    with suppress(SyntaxError):
        nodes = ast.walk(ast.parse("".join(linecache.getlines(code.co_filename))))
        found = [n for n in nodes if isinstance(n, ast.Lambda) and n.lineno == code.co_firstlineno]
        if len(found) == 1 and not code.co_freevars:
            return ast.unparse(found[0])
    return ""


def _definition_of(value: Any) -> str:
    """Write a short function or class of the test's own, if it needs nothing else of the test's."""
    if type(value) is FunctionType:
        return _standing_alone(value.__code__) if is_tests_file(value.__code__.co_filename) else ""
    if not (isinstance(value, type) and is_tests_module(value.__module__)):
        return ""
    if value.__bases__ == (tuple,) and (fields := getattr(value, "_fields", None)):
        name = value.__name__
        return f"from collections import namedtuple\n{name} = namedtuple({name!r}, {fields!r})"
    return _standing_alone(value)


@cache
def _standing_alone(definition: Any) -> str:
    with suppress(OSError, SyntaxError, TypeError):
        tree = ast.parse(dedent(inspect.getsource(definition)))
        nodes, text = [*ast.walk(tree)], ast.unparse(tree)
        names = [node for node in nodes if isinstance(node, ast.Name)]
        own = {getattr(node, "arg", None) or getattr(node, "name", None) for node in nodes}
        own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        others = {name.id for name in names} - own - vars(builtins).keys()
        is_closure = any(isinstance(node, ast.Nonlocal | ast.Global) for node in nodes)
        if others <= {"dataclass"} and not is_closure and len(text) <= _LONGEST_DEFINITION:
            return "from dataclasses import dataclass\n" * len(others) + text + "\n"
    return ""
