"""Counting a student's steps, with built-in operations charged by the length of what they walk.

Code can evade the charges, so counts only explain. CPU time decides.
"""

import ast
import builtins
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from .edits.parts import called_name

_STEP, _CHARGE, _ENTER = "__count_step__", "__count_cost__", "__count_entry__"
_WALKED = (list, tuple, str, deque)
_SIZED = (*_WALKED, set, frozenset, dict, range)
_METHODS = {
    **dict.fromkeys(("index", "count", "remove"), "search"),
    **dict.fromkeys(("reverse", "copy", "sort"), "walk"),
    **dict.fromkeys(("insert", "pop"), "shift"),
}
_TAKE_ALL = {"sum", "min", "max", "sorted", "list", "tuple", "set", "frozenset", "dict", "deque"}
_TAKE_ALL |= {"deepcopy", "heapify", "Counter", "join", "extend", "update", "union"}
_BUILDING = (ast.Add, ast.Mult, ast.BitOr, ast.BitAnd, ast.Sub)
_MAX_SITES = 100  # That are reported.
_ITEMS_FOR_A_STEP = 20  # Towards the limit, so that code which only copies is stopped too.


class TooManySteps(BaseException):
    """Not an Exception, so that the student's own `except` does not swallow it."""


class Counter(ast.NodeTransformer):
    """Puts counters into syntax trees.

    A site is a file, a line, a kind of cost, its text and, for a recursive call, where it branches.
    """

    def __init__(self) -> None:
        self._sites: list[tuple[str, int, str, str, int]] = []
        self._times: list[int] = []
        self._steps: list[int] = []
        self._entries: list[int] = []
        self._around: list[Any] = []  # The nodes that hold the one being visited.
        self._left, self._file, self._own = sys.maxsize, "", set[str]()
        vars(builtins).update({_STEP: self._step, _CHARGE: self._charge, _ENTER: self._enter})

    def with_counts(self, file: str, statement: ast.stmt, own: Iterable[str]) -> ast.stmt:
        """Change it in place. `own` names the functions that the student defines."""
        self._file, self._own = file, set(own)
        changed: ast.stmt = self.visit(statement)
        return ast.fix_missing_locations(changed)

    def start(self, limit: int) -> None:
        self._times, self._steps, self._entries = ([0] * len(self._sites) for _ in range(3))
        self._left = limit

    def report(self) -> dict[str, Any]:
        used = (site for site, steps in enumerate(self._steps) if steps)
        sites = [
            (*self._sites[site], self._times[site], self._entries[site])
            for site in sorted(used, key=lambda site: -self._steps[site])[:_MAX_SITES]
        ]
        return {"steps": sum(self._steps), "left": self._left, "sites": sites}

    def _enter(self, site: int) -> None:
        self._entries[site] += 1

    def _step(self, site: int) -> None:
        self._times[site] += 1
        self._steps[site] += 1
        self._left -= 1
        if self._left < 0:
            raise TooManySteps

    def _charge(self, site: int, value: Any) -> Any:
        kind = self._sites[site][2]
        if kind == "yield":
            return self._passed_on(site, value)
        if isinstance(value, _WALKED if kind in ("search", "shift") else _SIZED):
            items = 0 if kind == "shift" and type(value) is deque else len(value)
            self._steps[site] += items
            self._left -= items // _ITEMS_FOR_A_STEP
            self._step(site)
        return value

    def _passed_on(self, site: int, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._step(site)
            yield item

    def _call(self, name: str, node: Any, kind: str, *more: ast.expr) -> ast.Call:
        text = "" if name == _STEP else self._text
        branches_at = self._branching(node) if kind == "call" else 0
        self._sites.append((self._file, node.lineno, kind, text, branches_at))
        for counts in self._times, self._steps, self._entries:
            counts.append(0)
        return self._on_last_site(name, node, *more)

    def _on_last_site(self, name: str, node: Any, *more: ast.expr) -> ast.Call:
        arguments = [ast.Constant(len(self._sites) - 1), *more]
        return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), arguments, []), node)

    def _branching(self, call: ast.Call) -> int:
        """Give the line at which a recursive call is chosen, or 0 if it is not recursive."""
        line = 0
        for node in reversed(self._around):
            if isinstance(node, ast.For | ast.While):
                line = line or node.lineno
            elif isinstance(node, ast.FunctionDef):
                return (line or call.lineno) if node.name == called_name(call) else 0
        return 0

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.pattern):
            return node
        is_charged = isinstance(
            node, ast.Call | ast.BinOp | ast.Subscript | ast.Compare | ast.Starred
        )
        text = ast.unparse(node)[:60] if is_charged or isinstance(node, ast.Delete) else ""
        self._around.append(node)
        self.generic_visit(node)
        self._around.pop()
        self._text = text
        return self._with_counter(node)

    def _with_counter(self, node: Any) -> Any:
        match node:
            case ast.For() | ast.While():
                node.body.insert(0, ast.Expr(self._call(_STEP, node, "loop")))
                entered = ast.UnaryOp(ast.Not(), self._on_last_site(_ENTER, node))
                return ast.copy_location(ast.If(entered, [node], []), node)
            case ast.comprehension():
                step = self._call(_STEP, node.iter, "loop")
                node.ifs.insert(0, ast.UnaryOp(ast.Not(), step))
                node.iter = ast.BoolOp(ast.Or(), [self._on_last_site(_ENTER, node.iter), node.iter])
            case ast.Call():
                return self._counted_call(node)
            case ast.Compare(comparators=[ast.Tuple() | ast.List() | ast.Constant()]):
                pass  # What is written out does not grow with the input.
            case ast.Compare(ops=[ast.In() | ast.NotIn()]):
                node.comparators = [self._call(_CHARGE, node, "search", node.comparators[0])]
            case ast.BinOp() if isinstance(node.op, _BUILDING) and not _is_arithmetic(node):
                return self._call(_CHARGE, node, "build", node)
            case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
                return self._call(_CHARGE, node, "build", node)
            case ast.Starred(ctx=ast.Load()):
                node.value = self._call(_CHARGE, node, "walk", node.value)
            case ast.Assign(targets=[ast.Tuple(elts=targets) | ast.List(elts=targets)]):
                if any(isinstance(target, ast.Starred) for target in targets):
                    self._text = ast.unparse(node.targets[0])[:60]
                    node.value = self._call(_CHARGE, node, "walk", node.value)
            case ast.Delete(targets=[ast.Subscript(slice=ast.Constant(value=0)) as target]):
                target.value = self._call(_CHARGE, node, "shift", target.value)
            case ast.AugAssign(op=ast.Add() | ast.BitOr()) if not _is_arithmetic(node.value):
                self._text = ast.unparse(ast.AugAssign(node.target, node.op, ast.Constant(...)))[
                    :60
                ]
                node.value = self._call(_CHARGE, node, "walk", node.value)
            case ast.YieldFrom():
                node.value = self._call(_CHARGE, node, "yield", node.value)
        return node

    def _counted_call(self, node: ast.Call) -> ast.expr:
        name = called_name(node)
        if name in self._own:
            both = ast.BoolOp(ast.Or(), [self._call(_STEP, node, "call"), node])
            return ast.copy_location(both, node)
        if isinstance(node.func, ast.Attribute) and name in _METHODS:
            first = getattr(node.args[0], "value", None) if node.args else None
            if name not in ("pop", "insert") or first == 0:
                node.func.value = self._call(_CHARGE, node, _METHODS[name], node.func.value)
        elif (
            name in _TAKE_ALL and len(node.args) == 1 and not isinstance(node.args[0], ast.Starred)
        ):
            node.args = [self._call(_CHARGE, node, "walk", node.args[0])]
        return node


def _is_arithmetic(node: ast.expr) -> bool:
    """Spare `i + 1` the cost of being looked at."""
    sides = (node.left, node.right) if isinstance(node, ast.BinOp) else (node,)
    is_product = isinstance(getattr(node, "op", None), ast.Mult)
    return not is_product and any(
        type(getattr(side, "value", "")) in (int, float) for side in sides
    )
