"""What an expression might have been meant to be."""

import ast
from collections.abc import Iterator
from itertools import combinations, islice, permutations
from typing import Any

from ..value_types import NUMBER, may_be_alike
from .parts import (
    COMPARISONS,
    OPERATORS,
    Names,
    but,
    call,
    called_name,
    confused_with,
    constant,
    name,
    new,
    swapped,
)

Variant = tuple[float, str, ast.expr]  # A rank, a kind, and the other expression.
_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_UNLIKE = 0.6  # Added to the rank of a name that holds another type.
_MAX_CALLS = 40  # Of a function that is named and not called.


def variants(node: ast.expr, parent: ast.AST, field: str, names: Names) -> Iterator[Variant]:
    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        # Names are used more often than set, and either edit can mirror the other.
        for rank, kind, other in _of_its_kind(node, field, names):
            is_mirror = isinstance(node, ast.Name | ast.Tuple | ast.List)
            yield rank + 0.25 if is_mirror else rank, kind, other
        return
    # With two equal sides, an edit only switches off what the other side is for.
    sides = {each.id for each in ast.iter_child_nodes(parent) if type(each) is ast.Name}
    sides = sides if isinstance(parent, ast.BinOp | ast.Compare | ast.BoolOp) else set()
    yield from (v for v in _of_its_kind(node, field, names) if getattr(v[2], "id", "") not in sides)
    if field == "func":
        return
    if field in ("test", "ifs") or isinstance(parent, ast.BoolOp):
        yield from _as_a_condition(node, names)
    elif isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.BinOp | ast.Call):
        yield from _as_a_value(node, parent, field, names)


def _of_its_kind(node: Any, field: str, names: Names) -> Iterator[Variant]:
    match node:
        case ast.Compare():
            for index, operator in enumerate(node.ops):
                for place, other in enumerate(COMPARISONS[type(operator)]):
                    ops = [*node.ops[:index], other(), *node.ops[index + 1 :]]
                    kind = "comparison" if not place and type(operator) in _ORDERS else "operator"
                    yield (0.8, 1, 1.5)[min(place, 2)], kind, but(node, ops=ops)
            if isinstance(node.left, ast.BinOp) and isinstance(node.comparators[0], ast.BinOp):
                sides = [call("abs", side) for side in node.comparators]
                yield 1.4, "arithmetic", but(node, left=call("abs", node.left), comparators=sides)
            if len(node.ops) == 1 and isinstance(node.ops[0], ast.Lt | ast.LtE):
                chain = [node.left, *node.comparators]
                yield 1.6, "condition", new(ast.Compare, constant(0), [ast.LtE(), *node.ops], chain)
        case ast.BoolOp():
            yield 1, "logic", but(node, op=ast.Or() if isinstance(node.op, ast.And) else ast.And())
            yield 2, "logic", but(node, values=swapped(node.values, 0, 1))
            for index in range(len(node.values)):
                rest = node.values[:index] + node.values[index + 1 :]
                yield 1.1, "clause", but(node, values=rest) if rest[1:] else rest[0]
            orders = [v for v in node.values if type(getattr(v, "ops", [0])[0]) in _ORDERS]
            if orders[1:]:  # One misconception about equal sides, written twice.
                values = [_other_at_equal(v) if v in orders else v for v in node.values]
                yield 1.1, "comparison", but(node, values=values)
        case ast.BinOp():
            yield from _of_arithmetic(node)
        case ast.UnaryOp():
            yield 1, "condition" if isinstance(node.op, ast.Not) else "arithmetic", node.operand
        case ast.Constant(value=bool()):
            yield 1, "constant", constant(not node.value)
            yield 2, "constant", constant(None)
        case ast.Constant(value=int(number)):
            for value in dict.fromkeys((number + 1, number - 1, -number, 0, 1)):
                if value != number:
                    is_far = abs(value - number) > 1 or value < 0 <= number
                    yield 1.5 if is_far else 1, "number", constant(value)
            yield from _anything(node, names, 2)
        case ast.Constant(value=str(word)) if word in names.words:
            yield from ((0.8, "constant", constant(each)) for each in names.words if each != word)
            yield from ((0.8, "constant", name(each)) for each in names.parameters)
        case ast.Constant(value=None):
            yield 1.1, "value", constant([])
            yield from _anything(node, names, 1.5)
        case ast.List(elts=[]) | ast.Tuple(elts=[]):
            yield from _anything(node, names, 1.5)
            for variable in names.variables:
                yield 1.8, "value", new(ast.List, [name(variable)], ast.Load())
        case ast.Name():
            yield from _of_a_name(node, field, names)
        case ast.Attribute():
            if (
                field != "func"
                and names.functions.get(node.attr) == []
                and type(node.ctx) is ast.Load
            ):
                yield 1, "call", new(ast.Call, node, [], [])  # It is never called.
            for attribute in dict.fromkeys([*confused_with(node.attr), *names.attributes]):
                if attribute != node.attr:
                    yield 1.2 + (attribute == "appendleft") / 3, "name", but(node, attr=attribute)
        case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
            *outer, last = node.generators
            ifs = [] if last.ifs else [node.elt]
            yield 1.8, "condition", but(node, generators=[*outer, but(last, ifs=ifs)])
        case ast.Call():
            yield from _of_a_call(node, names)
        case ast.Subscript():
            yield from _of_a_subscript(node)
        case ast.Tuple() | ast.List():
            for pair in combinations(range(min(len(node.elts), 4)), 2):
                yield 1.2, "order", but(node, elts=swapped(node.elts, *pair))
            if len(node.elts) == 1 and isinstance(node.ctx, ast.Load):
                yield 1.5, "value", node.elts[0]
                yield 1.5, "value", constant([])
        case ast.IfExp():
            yield 1.2, "order", but(node, body=node.orelse, orelse=node.body)
        case ast.Dict(keys=[]):
            yield 1.5, "value", call("set")


def _other_at_equal(node: Any) -> Any:
    return but(node, ops=[COMPARISONS[type(node.ops[0])][0](), *node.ops[1:]])


def _of_a_name(node: ast.Name, field: str, names: Names) -> Iterator[Variant]:
    others = [*names.functions, *confused_with(node.id)] if field == "func" else names.variables
    for other in others:
        if other != node.id:
            is_alike = may_be_alike(names.types.named(other), names.types.named(node.id))
            rank = 0.75 if other in names.unused else 1.2
            yield rank + (0 if is_alike else _UNLIKE), "name", but(node, id=other)
    if field != "func" and node.id in names.functions:  # It is never called.
        wanted = len(names.functions[node.id])
        for given in islice(permutations(names.variables, wanted), _MAX_CALLS):
            yield 1, "call", call(node.id, *map(name, given))
    if field in ("value", "args", "comparators") and isinstance(node.ctx, ast.Load):
        yield from ((2.2, "value", constant(value)) for value in (0, 1))
        yield 1.4, "value", constant([])


def _of_arithmetic(node: ast.BinOp) -> Iterator[Variant]:
    for other in OPERATORS.get(type(node.op), ()):
        yield 1, "division" if isinstance(node.op, ast.Div) else "arithmetic", but(node, op=other())
    is_by_one = getattr(node.right, "value", None) == 1
    yield (0.8, "by_one", node.left) if is_by_one else (1.5, "arithmetic", node.left)
    yield 1.5, "arithmetic", node.right
    yield 1.2, "order", but(node, left=node.right, right=node.left)
    if isinstance(left := node.left, ast.BinOp):  # Brackets that are missing.
        yield 1.5, "brackets", but(left, right=but(node, left=left.right))
        yield 1.5, "order", but(node, left=but(left, right=node.right), right=left.right)
    if isinstance(right := node.right, ast.BinOp):
        yield 1.5, "brackets", but(right, left=but(node, right=right.left))
    if (
        isinstance(node.op, ast.Mult)
        and isinstance(node.left, ast.List)
        and len(node.left.elts) == 1
    ):
        rows = ast.comprehension(new(ast.Name, "_", ast.Store()), call("range", node.right), [], 0)
        yield 1, "copy", new(ast.ListComp, node.left.elts[0], [rows])


def _of_a_call(node: ast.Call, names: Names) -> Iterator[Variant]:
    args, called = node.args, called_name(node)
    for pair in combinations(range(min(len(args), 6)), 2):
        yield 1.2, "order", but(node, args=swapped(args, *pair))
    if len(args) == 1 and not isinstance(args[0], ast.Starred):
        yield 1.5, "call", args[0]
    if isinstance(node.func, ast.Attribute):
        yield 2, "call", node.func.value
        if called == "append":  # Its result is None.
            longer = new(ast.BinOp, node.func.value, ast.Add(), new(ast.List, args, ast.Load()))
            yield 1.2, "call", longer
    if called == "set" and args:
        yield 1.2, "call", new(ast.Set, args)
    elif called == "set":
        yield from ((1.8, "value", new(ast.Set, [name(each)])) for each in names.variables)
    if called == "range" and len(args) < 3:
        yield 1.2, "range", but(node, args=args[1:] or [constant(1), *args])
        for start in names.variables if len(args) == 1 else ():
            yield 2, "range", but(node, args=[name(start), *args])
        yield 1.5, "range", but(node, args=[*args, constant(-1)])
    elif called in ("pop", "enumerate"):
        less = (called == "pop" and args) or args[1:]
        yield (
            1,
            "call",
            but(node, args=args[:-1] if less else [*args, constant(int(called != "pop"))]),
        )
    elif args and called in names.functions:
        for variable in names.variables:  # An argument left out, to its default.
            yield 2, "call", but(node, args=[*args, name(variable)])
    for index in range(len(node.keywords)):
        yield 1.5, "call", but(node, keywords=node.keywords[:index] + node.keywords[index + 1 :])
    if called in ("sorted", "sort"):
        yield (
            2,
            "call",
            but(node, keywords=[*node.keywords, new(ast.keyword, "reverse", constant(True))]),
        )


def _of_a_subscript(node: ast.Subscript) -> Iterator[Variant]:
    if isinstance(inner := node.value, ast.Subscript):
        yield 1, "order", but(node, value=but(inner, slice=node.slice), slice=inner.slice)
    if isinstance(part := node.slice, ast.Slice):
        yield 1.5, "slice", but(node, slice=but(part, lower=part.upper, upper=part.lower))
        for end, value in ("lower", 1), ("upper", -1), ("step", -1):
            other = None if getattr(part, end) else constant(value)
            yield 1.5, "slice", but(node, slice=but(part, **{end: other}))
    if isinstance(node.ctx, ast.Load):
        yield 1.8, "value", node.value
        if not isinstance(node.slice, ast.Slice):
            yield 1.8, "value", node.slice


def _as_a_condition(node: ast.expr, names: Names) -> Iterator[Variant]:
    if not isinstance(node, ast.Compare | ast.UnaryOp):
        yield 1.2, "condition", new(ast.UnaryOp, ast.Not(), node)
    is_negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    tested = node.operand if isinstance(node, ast.UnaryOp) else node
    if isinstance(tested, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
        is_none = ast.Is() if is_negated else ast.IsNot()
        yield 1, "truth", new(ast.Compare, tested, [is_none], [constant(None)])


def _as_a_value(node: ast.expr, parent: ast.AST, field: str, names: Names) -> Iterator[Variant]:
    is_owner = field == "value" and isinstance(parent, ast.Attribute | ast.Subscript | ast.Expr)
    if is_owner:
        return
    found = names.types.of(node)
    if field != "iter" and may_be_alike(found, NUMBER):
        for operator in ast.Add, ast.Sub:
            yield (
                1.4 if isinstance(node, ast.BinOp) else 1.6,
                "by_one",
                new(ast.BinOp, node, operator(), constant(1)),
            )
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
        yield 1.4, "arithmetic", call("abs", node)
    is_handed_on = isinstance(parent, ast.Return | ast.Assign | ast.Call | ast.Yield | ast.Tuple)
    if is_handed_on and isinstance(node, ast.Name):
        yield 2.5, "value", call("len", node)
        yield 2.5, "value", new(ast.List, [node], ast.Load())
    if found in (NUMBER, ("bool",)):
        return
    if (is_handed_on or field == "iter") and not isinstance(node, ast.BinOp):
        yield 1.4, "copy", call("list", node)
        backwards = new(ast.Slice, None, None, constant(-1))
        # Turning the result round mostly covers up a slip elsewhere.
        yield (
            1.7 if field == "iter" else 3,
            "order",
            new(ast.Subscript, node, backwards, ast.Load()),
        )
    is_shallow = isinstance(getattr(node, "slice", None), ast.Slice) or isinstance(node, ast.Call)
    if is_handed_on and (is_shallow or isinstance(node, ast.Name)):
        row = ast.comprehension(new(ast.Name, "_", ast.Store()), node, [], 0)
        yield 1.2 if is_shallow else 1.6, "copy", new(ast.ListComp, call("list", name("_")), [row])
    if is_handed_on and not isinstance(node, ast.BinOp) and not names.sorts:
        yield 2.8, "order", call("sorted", node)


def _anything(node: ast.expr, names: Names, rank: float) -> Iterator[Variant]:
    for value in (None, 0, 1, False, True, list[int]()):
        if repr(value) != repr(getattr(node, "value", [])):
            yield rank + (type(value) is bool) / 2, "value", constant(value)
    for variable in names.variables:
        yield rank + 0.2, "value", name(variable)
    for parameter in names.parameters:
        yield rank + 0.3, "value", call("len", name(parameter))
