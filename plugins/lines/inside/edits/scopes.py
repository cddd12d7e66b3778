"""What the code at one line could have used: the values and conditions that the student wrote."""

import ast
from collections.abc import Container, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from ..value_types import Type, Types
from .parts import call, called_name, method, name, own_nodes, parameters_of, read

_MAX_VALUES, _MAX_NODES = 28, 16  # In one scope, and in one value.
_SIZED = (("list",), ("str",), ("tuple",), ("set",), ("dict",))
_PURE = ("len", "abs", "min", "max")


class Part(NamedTuple):
    """A piece of the student's code, with the names that it needs."""

    node: Any
    needs: frozenset[str]
    type: Type


class Scope(NamedTuple):
    types: Types
    variables: list[str]  # That have been set by this line.
    values: list[Part]
    tests: list[ast.expr]
    calls: list[ast.expr]  # Those that the function makes of itself.
    unary: list[ast.FunctionDef]  # The file's functions of one argument.
    defined: Container[str]  # In the module, or built in.

    def typed(self, *wanted: str) -> list[Any]:
        return [each.node for each in self.values if each.type[:1] and each.type[0] in wanted]

    def has(self, needed: str) -> bool:
        return needed in self.variables or needed in self.defined


class Scopes:
    """Serves one function. `outer` names the variables around it."""

    def __init__(
        self,
        function: ast.FunctionDef,
        file: "FileParts",
        outer: list[str],
        defined: Container[str],
    ) -> None:
        self._file, self._outer, self._defined = file, outer, defined
        self._known: dict[tuple[str, ...], Scope] = {}
        self.born = {each.arg: 0 for each in function.args.args}  # The line that first sets each.
        for node in own_nodes(function):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self.born.setdefault(node.id, node.lineno)
        methods = {id(node.func) for node in ast.walk(function) if isinstance(node, ast.Call)}
        written = (n for n in ast.walk(function) if _is_value(n) and id(n) not in methods)
        calls = (node for node in own_nodes(function) if called_name(node) == function.name)
        self._calls = parts_of(calls, file.types)
        self._values = parts_of(map(_as_read, written), file.types)

    def at(self, line: int) -> Scope:
        """Give what can be used just before this line."""
        own = tuple(variable for variable, born in self.born.items() if born < line)
        if own not in self._known:
            self._known[own] = self._with([*dict.fromkeys([*own, *self._outer])])
        return self._known[own]

    def _with(self, variables: list[str]) -> Scope:
        types = self._file.types
        scope = Scope(types, variables, [], [], [], self._file.unary, self._defined)
        named = [name(v) for v in variables if v != "self" and types.named(v) != ("code",)]
        fields = self._file.fields if "self" in variables else []
        lengths = [call("len", v) for v in (*named, *fields) if types.of(v)[:1] in _SIZED]
        usable = [part.node for part in self._values if all(map(scope.has, part.needs))]
        values = parts_of([*named, *fields, *usable, *lengths], types)[:_MAX_VALUES]
        tests = [part.node for part in self._file.tests if all(map(scope.has, part.needs))]
        calls = [part.node for part in self._calls if all(map(scope.has, part.needs))]
        return scope._replace(values=values, tests=tests, calls=calls)


class FileParts:
    """What is written anywhere in one file, and so may be wanted again."""

    def __init__(self, body: list[ast.stmt], types: Types) -> None:
        nodes = [n for top in body if hasattr(top, "body") for n in ast.walk(top)]
        called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
        attributes = [n for n in nodes if isinstance(n, ast.Attribute) and id(n) not in called]
        fields = (read(n) for n in attributes if getattr(n.value, "id", "") == "self")
        steps = (n for n in nodes if isinstance(n, ast.Assign | ast.AugAssign) or _is_call(n))
        self.types = types
        self.functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        self.unary = [f for f in nodes if isinstance(f, ast.FunctionDef) and _is_unary(f)]
        self.attributes = [*dict.fromkeys(each.attr for each in attributes)]
        self.fields = [part.node for part in parts_of(fields, types)]
        self.tests = parts_of(_tests(nodes), types)
        self.steps = parts_of(steps, types)


def _is_unary(function: ast.FunctionDef) -> bool:
    return len(parameters_of(function)) == 1 and not function.name.startswith("__")


def applied(function: ast.FunctionDef, value: ast.expr) -> ast.expr:
    is_method = function.args.args[0].arg == "self"
    return method(name("self"), function.name, value) if is_method else call(function.name, value)


def parts_of(nodes: Iterable[Any], types: Types) -> list[Part]:
    """Keep the first of those that are written alike."""
    distinct: dict[str, Any] = {}
    for node in nodes:
        distinct.setdefault(text_of(node), node)
    return [Part(node, names_in(node), types.of(node)) for node in distinct.values()]


@cache
def text_of(node: ast.AST) -> str:
    return ast.unparse(node)


@cache
def names_in(node: ast.AST) -> frozenset[str]:
    return frozenset(each.id for each in ast.walk(node) if isinstance(each, ast.Name))


def _tests(nodes: Iterable[ast.AST]) -> Iterator[ast.expr]:
    for node in nodes:
        if isinstance(node, ast.If | ast.While | ast.IfExp):
            yield from node.test.values if isinstance(node.test, ast.BoolOp) else [node.test]


def _is_call(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and called_name(node.value) not in ("", "print")


def _is_value(node: ast.AST) -> bool:
    """Take what is short, and can be worked out again with no effect."""
    if not isinstance(node, ast.Attribute | ast.Subscript | ast.BinOp | ast.Call | ast.Tuple):
        return False
    inner = [each for each in ast.walk(node) if isinstance(each, ast.expr)]
    calls = (called_name(each) for each in inner if isinstance(each, ast.Call))
    return len(inner) <= _MAX_NODES and all(each in _PURE for each in calls)


def _as_read(node: Any) -> Any:
    return ast.parse(text_of(node), mode="eval").body
