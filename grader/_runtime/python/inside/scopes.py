"""What the search for forbidden names keeps: scopes, bindings, and the code that needs them."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Value = frozenset[str]  # The dotted names that an expression may stand for.
NOTHING: Value = frozenset()
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class Use(NamedTuple):
    """`how` is "imported", "used", "passed" (to where it cannot be followed) or "maybe" used."""

    line: int
    name: str
    how: str


@dataclass(eq=False)
class Unit:
    """What is reached as a whole: a top-level statement, a method, or a reassigned global."""

    file: str
    is_data: bool = False
    needs: set["Unit"] = field(default_factory=set)
    methods: list[tuple[str, "Unit"]] = field(default_factory=list)
    attributes: set[str] = field(default_factory=set)
    uses: list[Use] = field(default_factory=list)
    lines: range = range(0)  # Of a top-level statement.


class Binding(NamedTuple):
    value: Value = NOTHING
    units: tuple[Unit, ...] = ()
    certain: bool = True


@dataclass
class Scope:
    module: str
    outer: "Scope | None" = None
    is_class: bool = False
    names: dict[str, Binding] = field(default_factory=dict)
    # Of a module: the globals that functions assign, whose value at a call is anyone's guess.
    reassigned: dict[str, Unit] = field(default_factory=dict)


def reach(starts: Iterable[Unit]) -> set[Unit]:
    """Follow needs, and the methods of reached classes whose names are used."""
    reached: set[Unit] = set()
    attributes: set[str] = set()
    methods: list[tuple[str, Unit]] = []
    frontier = set(starts)
    while frontier:
        reached |= frontier
        for unit in frontier:
            attributes |= unit.attributes
            methods += unit.methods
        frontier = {need for unit in frontier for need in unit.needs}
        frontier = (frontier | {unit for name, unit in methods if name in attributes}) - reached
    return reached


def local_and_global_names(body: Sequence[ast.AST]) -> tuple[set[str], set[str]]:
    """Return the names that a function's body makes local, and those that it declares global."""
    nodes = list(_own_nodes(body))
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    outer = {name for node in nodes if isinstance(node, ast.Nonlocal) for name in node.names}
    return {*filter(None, map(_name_stored, nodes))} - shared - outer, shared


def _own_nodes(body: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """Walk a function's body, but not the scopes inside it."""
    waiting = list(body)
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, Function | ast.ClassDef | ast.comprehension):
            waiting += ast.iter_child_nodes(node)


def _name_stored(node: ast.AST) -> str | None:
    if isinstance(node, (ast.ExceptHandler, ast.MatchAs, ast.MatchStar)):
        return node.name
    return node.id if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load) else None
