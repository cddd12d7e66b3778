"""Catching a forbidden method as it is used, since only then is its object's type known."""

import ast
import builtins
import copy
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Any

_WATCH = "__watch_method__"


class MethodWatch(ast.NodeTransformer):
    """Passes each `x.name` that could be a forbidden method through a check."""

    def __init__(self, forbidden: Iterable[str]) -> None:
        self.found: tuple[str, int, str] | None = None
        self._file = ""
        self._owners = {entry: owner for entry in forbidden if (owner := _class_of(entry))}
        self._names = {entry.rpartition(".")[2] for entry in self._owners}
        if self._names:
            vars(builtins)[_WATCH] = self._check

    def watched(self, file: str, statement: ast.stmt) -> ast.stmt:
        if not (self._names and any(map(self._is_suspect, ast.walk(statement)))):
            return statement
        self._file = file
        changed: ast.stmt = self.visit(copy.deepcopy(statement))
        return ast.fix_missing_locations(changed)

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.pattern):  # Only plain names may stand there.
            return node
        self.generic_visit(node)
        if not self._is_suspect(node):
            return node
        arguments = [node, ast.Constant(self._file), ast.Constant(node.lineno)]
        return ast.copy_location(ast.Call(ast.Name(_WATCH, ast.Load()), arguments, []), node)

    def _is_suspect(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Attribute):
            return node.attr in self._names and isinstance(node.ctx, ast.Load)
        return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "getattr"

    def _check(self, method: Any, file: str, line: int) -> Any:
        receiver = getattr(method, "__self__", None)
        for entry, owner in self._owners.items():
            banned: Any = getattr(owner, entry.rpartition(".")[2], None)
            if isinstance(receiver, owner) and hasattr(banned, "__get__"):
                banned = banned.__get__(receiver, owner)
            if type(method) is type(banned) and method == banned:
                self.found = self.found or (file, line, entry)
        return method


def _class_of(entry: str) -> type | None:
    """Find `list` for "list.sort", and `deque` for "collections.deque.rotate"."""
    module, _, name = entry.rpartition(".")[0].rpartition(".")
    try:
        owner = getattr(import_module(module) if module else sys.modules["builtins"], name, None)
    except ImportError:
        return None
    return owner if isinstance(owner, type) else None
