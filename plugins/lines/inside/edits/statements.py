"""What a statement might have been meant to be, where it might belong, and what may be missing."""

import ast
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from .parts import (
    OPERATORS,
    Edit,
    Names,
    but,
    call,
    called_name,
    constant,
    method,
    name,
    new,
    own_nodes,
    read,
    swapped,
    written,
)

Variant = tuple[float, str, Sequence[ast.stmt]]  # A rank, a kind, and what stands in its place.
_UNDO = {"append": "pop", "add": "remove", "remove": "add", "discard": "add"}
_PLACES = (ast.Name, ast.Attribute, ast.Subscript)
_NOTHINGS: tuple[object, ...] = (0, [], None, False, True, 1, -1)


def edits_of_block(owner: ast.AST, field: str, names: Names, *, in_loop: bool) -> Iterator[Edit]:
    block: list[Any] = getattr(owner, field)

    def edit(line: int, rank: float, kind: str, other: list[Any], *more: Any) -> Edit:
        return Edit(line, rank, kind, ((owner, field, other or [new(ast.Pass)]), *more))

    for index, statement in enumerate(block):
        before, after, line = block[:index], block[index + 1 :], statement.lineno
        for rank, kind, others in _variants(statement, before, names, in_loop=in_loop):
            cuts_off = kind == "return" and isinstance(statement, ast.Expr) and bool(after)
            yield edit(line, rank + cuts_off / 2, kind, [*before, *others, *after])
        if after and not isinstance(statement, ast.FunctionDef):
            yield edit(line, 2.4, "sequence", swapped(block, index, index + 1))
        if not hasattr(statement, "body"):
            others = [*before, *after]
            for place in (p for p in range(len(block)) if abs(p - index) > 1):
                yield edit(line, 2.5, "sequence", [*others[:place], statement, *others[place:]])
        tail = "orelse" if getattr(statement, "orelse", None) else "body"
        if isinstance(statement, ast.If | ast.For | ast.While):
            *kept, last = getattr(statement, tail)
            if kept or tail == "orelse":
                moved = [*before, statement, last, *after]
                yield edit(last.lineno, 1.1, "indentation", moved, (statement, tail, kept))
            first, *rest = statement.body
            if rest and not hasattr(first, "body"):  # Done in every round, or only on one branch.
                moved = [*before, first, statement, *after]
                yield edit(first.lineno, 1.6, "indentation", moved, (statement, "body", rest))
            if before and not hasattr(before[-1], "body"):
                deeper = statement, "body", [before[-1], *statement.body]
                moved = [*before[:-1], statement, *after]
                yield edit(before[-1].lineno, 1.6, "indentation", moved, deeper)
            if after:
                inside = statement, tail, [*kept, last, after[0]]
                yield edit(
                    after[0].lineno, 1.1, "indentation", [*before, statement, *after[1:]], inside
                )
        if (
            isinstance(statement, ast.If)
            and after
            and isinstance(after[0], ast.If)
            and not statement.orelse
        ):
            yield edit(
                after[0].lineno,
                1.2,
                "branch",
                [*before, but(statement, orelse=after[:1]), *after[1:]],
            )
        if isinstance(statement, ast.For | ast.While) and not after and not statement.orelse:
            yield from _early_else(owner, field, statement)
    if isinstance(owner, ast.FunctionDef):
        yield from _at_the_ends(owner, names)
        yield from _every_result_used(owner)


def _variants(
    node: Any, before: list[ast.stmt], names: Names, *, in_loop: bool
) -> Iterator[Variant]:
    match node:
        case ast.Assign(targets=[ast.Name() | ast.Attribute() | ast.Subscript() as target]):
            for operator in ast.Add, ast.Sub, ast.Mult, ast.BitOr:
                yield 1.1, "assignment", [new(ast.AugAssign, target, operator(), node.value)]
            for function in "max", "min":
                yield (
                    1.6,
                    "assignment",
                    [but(node, value=call(function, read(target), node.value))],
                )
            if isinstance(node.value, ast.Call):
                yield 1.8, "assignment", [new(ast.Expr, node.value)]
            if isinstance(node.value, ast.Name | ast.Attribute | ast.Subscript):
                yield 1.5, "order", [new(ast.Assign, [written(node.value)], read(target))]
        case ast.AugAssign():
            yield 1.1, "assignment", [new(ast.Assign, [node.target], node.value)]
            for other in OPERATORS.get(type(node.op), ()):
                yield 1, "arithmetic", [but(node, op=other())]
        case ast.Expr(
            value=ast.Compare(
                ops=[ast.Eq()],
                left=ast.Name() | ast.Attribute() | ast.Subscript() as left,
                comparators=[right],
            )
        ):
            yield (
                1,
                "assignment",
                [new(ast.Assign, [written(left)], right)],
            )
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[value])):
            yield 1, "return", [new(ast.Return, value)]
        case ast.Expr(value=ast.Attribute()):
            yield 1, "call", [new(ast.Expr, new(ast.Call, node.value, [], []))]
        case ast.Expr(value=ast.Yield(value=value)) if value:
            yield 1, "call", [new(ast.Expr, new(ast.YieldFrom, value))]
        case ast.Expr(value=value) if not isinstance(getattr(value, "value", None), str):
            yield 1, "return", [new(ast.Return, value)]
            if called_name(value) in names.functions:
                yield 1.3, "unused", [new(ast.Expr, new(ast.YieldFrom, value))]
            yield from _unused(node, names)
        case ast.Return():
            yield from _of_a_return(node, names)
        case ast.Global() | ast.Nonlocal():
            yield (
                1,
                "scope",
                [new(ast.Nonlocal if type(node) is ast.Global else ast.Global, node.names)],
            )
            for variable in names.variables:
                yield 1, "scope", [but(node, names=[*node.names, variable])]
        case ast.Break():
            yield 1, "leaving", [new(ast.Continue)]
        case ast.Continue():
            yield 1, "leaving", [new(ast.Break)]
        case ast.If():
            if not node.orelse:
                yield 1.2, "branch", [new(ast.While, node.test, node.body, [])]
            else:
                yield 1.6, "branch", [but(node, orelse=[]), *node.orelse]
            yield 2.6, "condition", node.body
        case ast.While():
            yield 1.2, "branch", [new(ast.If, node.test, node.body, node.orelse)]
    if isinstance(node, ast.Return | ast.Pass) and in_loop:
        yield from ((1.2, "leaving", [new(kind)]) for kind in (ast.Continue, ast.Break))
    if isinstance(node, ast.Break | ast.Continue | ast.Pass):
        yield from ((1.5, "leaving", [new(ast.Return, constant(v))]) for v in (None, False, True))
    if not isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.Pass):
        yield 2.3, "needless", []
    calls_own = any(getattr(n, "id", None) in names.functions for n in ast.walk(node))
    for earlier in before[-6:] if calls_own or isinstance(node, ast.Pass) else ():
        for undoing in undoings(earlier):
            if isinstance(node, ast.Pass):
                yield 1.2, "undo", [undoing]
            else:
                yield 1.3, "undo", [node, undoing]


def _unused(node: ast.Expr, names: Names) -> Iterator[Variant]:
    """A value that is worked out, and then kept nowhere."""
    given = [
        a for a in getattr(node.value, "args", ()) if isinstance(a, ast.Attribute | ast.Subscript)
    ]
    for target in map(written, (*map(name, names.variables), *given)):
        yield 1.4, "unused", [new(ast.Assign, [target], node.value)]
        yield 1.4, "unused", [new(ast.AugAssign, target, ast.Add(), node.value)]
    match node.value:
        case ast.Call(func=ast.Attribute(attr="append", value=ast.Name() as owner), args=args):
            yield (
                1.8,
                "assignment",
                [new(ast.Assign, [written(owner)], new(ast.List, args, ast.Load()))],
            )
    yield 1.4, "unused", [new(ast.If, node.value, [new(ast.Return, constant(True))], [])]


def _of_a_return(node: ast.Return, names: Names) -> Iterator[Variant]:
    if not node.value:
        values = (*map(constant, _NOTHINGS), *map(name, names.variables))
        yield from ((1.3, "return", [but(node, value=value)]) for value in values)
    elif isinstance(node.value, ast.Call):
        yield 1.3, "leaving", [new(ast.Expr, node.value)]
        yield 1.3, "leaving", [new(ast.If, node.value, [but(node, value=constant(True))], [])]
        kept = new(ast.NamedExpr, written(name("found")), node.value)
        is_found = new(ast.Compare, kept, [ast.IsNot()], [constant(None)])
        yield 1.4, "leaving", [new(ast.If, is_found, [but(node, value=name("found"))], [])]
        if isinstance(node.value.func, ast.Attribute):  # As in `return items.sort()`.
            yield 1.2, "return", [new(ast.Expr, node.value), but(node, value=node.value.func.value)]
    if isinstance(node.value, ast.Name | ast.List | ast.Tuple | ast.BinOp):
        yield from ((2, "value", [but(node, value=constant(value))]) for value in _NOTHINGS[:5])


def undoings(node: Any) -> Iterator[ast.stmt]:
    match node:
        case ast.Expr(
            value=ast.Call(func=ast.Attribute(attr=attribute) as function, args=given)
        ) if attribute in _UNDO:
            args = [] if attribute == "append" else given
            yield new(ast.Expr, method(function.value, _UNDO[attribute], *args))
        case ast.Assign(targets=[ast.Subscript(), *_]):
            yield from (but(node, value=constant(v)) for v in (0, None, False, True, -1))
        case ast.AugAssign(op=ast.Add() | ast.Sub()):
            yield but(node, op=ast.Sub() if isinstance(node.op, ast.Add) else ast.Add())


def _early_else(owner: ast.AST, field: str, loop: Any) -> Iterator[Edit]:
    """`else: return False` inside a loop, which belongs after it."""
    last = loop.body[-1]
    if (
        isinstance(last, ast.If)
        and len(last.orelse) == 1
        and isinstance(last.orelse[0], ast.Return)
    ):
        changes: Any = (last, "orelse", []), (owner, field, [*getattr(owner, field), *last.orelse])
        yield Edit(last.orelse[0].lineno, 1.1, "leaving", changes)


def _at_the_ends(function: ast.FunctionDef, names: Names) -> Iterator[Edit]:
    body = function.body
    lengths = [call("len", name(each)) for each in names.parameters]
    if not isinstance(body[-1], ast.Return):
        for value in (*map(name, names.variables), *lengths, *map(constant, _NOTHINGS)):
            ending = [*body, new(ast.Return, value)]
            yield Edit(function.end_lineno or 1, 1.4, "ending", ((function, "body", ending),))
    for pair in combinations(range(min(len(function.args.args), 5)), 2):
        changes = ((function.args, "args", swapped(function.args.args, *pair)),)
        yield Edit(function.lineno, 1.7, "swap", changes)
    bound = {n.id for n in own_nodes(function) if type(n) is ast.Name and type(n.ctx) is ast.Store}
    for variable in (v for v in names.variables if v in bound and v not in names.parameters):
        line = min(
            n.lineno for n in own_nodes(function) if type(n) is ast.Name and n.id == variable
        )
        for declaration in ast.Nonlocal, ast.Global:
            shared = [new(declaration, [variable]), *body]
            yield Edit(line, 1.3, "scope", ((function, "body", shared),))


def _every_result_used(function: ast.FunctionDef) -> Iterator[Edit]:
    """The results of all its recursive calls are thrown away, and not just of one."""
    blocks = [
        (node, field, block)
        for node in (function, *own_nodes(function))
        for field in ("body", "orelse")
        if type(block := getattr(node, field, None)) is list
    ]
    calls: list[Any] = [
        each
        for _, _, block in blocks
        for each in block
        if isinstance(each, ast.Expr) and called_name(each.value) == function.name
    ]
    uses: dict[str, dict[ast.AST, ast.stmt]] = {"return": {}, "unused": {}}
    for each in calls:
        uses["return"][each] = new(ast.Return, each.value)
        if isinstance(first := next(iter(each.value.args), None), _PLACES):
            uses["unused"][each] = new(ast.Assign, [written(first)], each.value)
    for kind, used in uses.items():
        if len(used) > 1:
            changes = tuple((n, f, [used.get(s, s) for s in block]) for n, f, block in blocks)
            yield Edit(min(each.lineno for each in calls), 1.4, kind, changes)
