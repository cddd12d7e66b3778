"""What an expression might have been meant to be."""

import ast
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from .parts import Names, but, call, constant, name, new, swapped

Variant = tuple[float, str, ast.expr]  # A rank, a kind, and the other expression.
_COMPARISONS: dict[type, tuple[type, ...]] = {  # The likeliest first.
    ast.Lt: (ast.LtE, ast.Gt, ast.GtE, ast.NotEq, ast.Eq),
    ast.LtE: (ast.Lt, ast.GtE, ast.Gt, ast.Eq),
    ast.Gt: (ast.GtE, ast.Lt, ast.LtE, ast.NotEq, ast.Eq),
    ast.GtE: (ast.Gt, ast.LtE, ast.Lt, ast.Eq),
    ast.Eq: (ast.NotEq, ast.LtE, ast.GtE, ast.Lt, ast.Gt, ast.In),
    ast.NotEq: (ast.Eq, ast.Lt, ast.Gt),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot, ast.Eq),
    ast.IsNot: (ast.Is, ast.NotEq),
}
OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add, ast.FloorDiv),
    ast.Div: (ast.FloorDiv, ast.Mod),
    ast.FloorDiv: (ast.Mod, ast.Div, ast.Mult),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitXor: (ast.BitOr, ast.Pow, ast.BitAnd),
    ast.BitOr: (ast.BitAnd, ast.BitXor),
    ast.BitAnd: (ast.BitOr,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
}
_CONFUSED = (
    "min max sum len",
    "any all",
    "sorted reversed list tuple set",
    "append extend appendleft add",
    "pop popleft",
    "remove discard add",
    "keys values items",
    "gcd lcm",
    "permutations combinations product",
    "bisect_left bisect_right",
    "count index",
)


def variants(node: ast.expr, parent: ast.AST, field: str, names: Names) -> Iterator[Variant]:
    yield from _of_its_kind(node, field, names)
    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del) or field == "func":
        return
    if field in ("test", "ifs") or isinstance(parent, ast.BoolOp):
        yield from _as_a_condition(node, names)
    elif isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.BinOp | ast.Call):
        yield from _as_a_value(node, parent, field)


def _of_its_kind(node: Any, field: str, names: Names) -> Iterator[Variant]:
    match node:
        case ast.Compare():
            for index, operator in enumerate(node.ops):
                for place, other in enumerate(_COMPARISONS[type(operator)]):
                    ops = [*node.ops[:index], other(), *node.ops[index + 1 :]]
                    yield 1 + (place > 1) / 2, "comparison", but(node, ops=ops)
            if len(node.ops) == 1 and isinstance(node.ops[0], ast.Lt | ast.LtE):
                chain = [node.left, *node.comparators]
                yield 2, "condition", new(ast.Compare, constant(0), [ast.LtE(), *node.ops], chain)
        case ast.BoolOp():
            yield 1, "logic", but(node, op=ast.Or() if isinstance(node.op, ast.And) else ast.And())
            yield 2, "logic", but(node, values=swapped(node.values, 0, 1))
            for index in range(len(node.values)):
                rest = node.values[:index] + node.values[index + 1 :]
                yield 2, "condition", but(node, values=rest) if rest[1:] else rest[0]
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
                    yield 1 + (abs(value - number) > 1) / 2, "number", constant(value)
            yield from _anything(node, names, 2)
        case ast.Constant(value=None) | ast.List(elts=[]) | ast.Tuple(elts=[]):
            yield from _anything(node, names, 1.5)
        case ast.Name():
            is_called = field == "func"
            others = [*names.functions, *_confused(node.id)] if is_called else names.variables
            yield from ((1.2, "name", but(node, id=other)) for other in others if other != node.id)
            if field in ("value", "args", "comparators") and isinstance(node.ctx, ast.Load):
                yield from ((2.2, "value", constant(value)) for value in (0, 1))
        case ast.Attribute():
            others = [*dict.fromkeys([*_confused(node.attr), *names.attributes])]
            yield from (
                (1.2, "name", but(node, attr=other)) for other in others if other != node.attr
            )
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


def _of_arithmetic(node: ast.BinOp) -> Iterator[Variant]:
    for other in OPERATORS.get(type(node.op), ()):
        yield 1, "division" if isinstance(node.op, ast.Div) else "arithmetic", but(node, op=other())
    is_by_one = getattr(node.right, "value", None) == 1
    yield (1, "by_one", node.left) if is_by_one else (1.5, "arithmetic", node.left)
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
    args, called = node.args, getattr(node.func, "id", None) or getattr(node.func, "attr", "")
    for pair in combinations(range(min(len(args), 6)), 2):
        yield 1.2, "order", but(node, args=swapped(args, *pair))
    if len(args) == 1 and not isinstance(args[0], ast.Starred):
        yield 1.5, "call", args[0]
    if isinstance(node.func, ast.Attribute):
        yield 2, "call", node.func.value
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


def _as_a_value(node: ast.expr, parent: ast.AST, field: str) -> Iterator[Variant]:
    is_owner = field == "value" and isinstance(parent, ast.Attribute | ast.Subscript | ast.Expr)
    if is_owner:
        return
    if field != "iter":
        for operator in ast.Add, ast.Sub:
            yield 1.6, "by_one", new(ast.BinOp, node, operator(), constant(1))
    is_handed_on = isinstance(parent, ast.Return | ast.Assign | ast.Call | ast.Yield)
    if (is_handed_on or field == "iter") and not isinstance(node, ast.BinOp):
        yield 1.4, "copy", call("list", node)
        backwards = new(ast.Slice, None, None, constant(-1))
        # Turning the result round mostly covers up a slip elsewhere.
        yield (
            1.7 if field == "iter" else 3,
            "order",
            new(ast.Subscript, node, backwards, ast.Load()),
        )
    if is_handed_on and isinstance(node, ast.Name):
        row = ast.comprehension(new(ast.Name, "_", ast.Store()), node, [], 0)
        yield 1.5, "copy", new(ast.ListComp, call("list", name("_")), [row])
        yield 2.5, "value", call("len", node)
        yield 2.5, "value", new(ast.List, [node], ast.Load())
    if is_handed_on and not isinstance(node, ast.BinOp):
        yield 2.8, "order", call("sorted", node)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
        yield 1.4, "arithmetic", call("abs", node)


def _anything(node: ast.expr, names: Names, rank: float) -> Iterator[Variant]:
    for value in (None, 0, 1, False, True, list[int]()):
        if repr(value) != repr(getattr(node, "value", [])):
            yield rank + (type(value) is bool) / 2, "value", constant(value)
    for variable in names.variables:
        yield rank + 0.2, "value", name(variable)
    for parameter in names.parameters:
        yield rank + 0.3, "value", call("len", name(parameter))


def _confused(word: str) -> list[str]:
    return [other for group in map(str.split, _CONFUSED) if word in group for other in group]
