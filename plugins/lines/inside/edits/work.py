"""How much of a repaired function is the student's own work, and bears on its answer."""

import ast
from collections.abc import Container, Iterator
from typing import Any

from .parts import called_name

_ENDINGS = (ast.Return, ast.Raise, ast.Break, ast.Continue, ast.Yield, ast.YieldFrom)
_TABLES = (ast.List, ast.Tuple, ast.Set, ast.Dict)


def size_of(body: list[ast.stmt], ran: Container[int], own: Container[str]) -> int:
    """Count the nodes on lines that `ran`. Prints, idle code and tables of answers are no work."""
    statements = [n for top in body for n in ast.walk(top) if isinstance(n, ast.stmt)]
    needed: set[str] = set()
    live: list[ast.stmt] = []
    while more := [s for s in statements if s not in live and _bears(s, needed, live, own)]:
        live += more
        needed |= {n.id for s in more for n in _header(s) if isinstance(n, ast.Name)}
    nodes = [node for statement in live for node in _header(statement)]
    entries = {id(e) for n in nodes if isinstance(n, _TABLES) for e in ast.iter_child_nodes(n)}
    return sum(
        node.lineno in ran and not (isinstance(node, ast.Constant) and id(node) in entries)
        for node in nodes
    )


def _bears(statement: Any, needed: set[str], live: list[ast.stmt], own: Container[str]) -> bool:
    if hasattr(statement, "body") or isinstance(statement, ast.Match):
        return any(inner in live for inner in ast.walk(statement))
    nodes = [*_header(statement)]
    if any(isinstance(node, _ENDINGS) for node in nodes):
        return True
    if isinstance(statement, ast.Expr) and called_name(statement.value) in ("", "print"):
        return False
    changed = getattr(statement, "targets", [getattr(statement, "target", statement)])
    names = {n.id for each in changed for n in ast.walk(each) if isinstance(n, ast.Name)}
    # A helper may change what it is given, under another name.
    is_helper = isinstance(statement, ast.Expr) and called_name(statement.value) in own
    return is_helper or not needed.isdisjoint(names)


def _header(node: Any) -> Iterator[Any]:
    """Walk a statement, but not those inside it."""
    if isinstance(node, ast.stmt | ast.expr):
        yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield from _header(child)
