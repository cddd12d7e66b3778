"""Conditions under which some code may have been meant to run."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from ..value_types import NUMBER
from .parts import call, constant, new
from .scopes import Scope, applied, parts_of, text_of

_OPPOSITES: dict[type, type] = {}
for _one, _other in (
    *((ast.Lt, ast.GtE), (ast.LtE, ast.Gt), (ast.Eq, ast.NotEq)),
    *((ast.In, ast.NotIn), (ast.Is, ast.IsNot)),
):
    _OPPOSITES |= {_one: _other, _other: _one}
_MAX_USED, _MAX_OTHERS = 5, 7


def conditions(scope: Scope, guarded: Sequence[Any]) -> Iterator[tuple[float, ast.expr]]:
    """Yield each with its rank. It is about the values that the `guarded` code uses."""
    for rank, test in _likely(scope, guarded):
        yield rank, test
        yield rank, _negated(test)


def _negated(test: ast.expr) -> ast.expr:
    match test:
        case ast.Compare(ops=[operator], comparators=[right]):
            return _compared(test.left, _OPPOSITES[type(operator)], right)
        case ast.UnaryOp(op=ast.Not()):
            return test.operand
    return new(ast.UnaryOp, ast.Not(), test)


def _likely(scope: Scope, guarded: Sequence[Any]) -> Iterator[tuple[float, ast.expr]]:
    headers = [getattr(each, "test", getattr(each, "iter", each)) for each in guarded]
    nodes = [n for each in headers for n in ast.walk(each) if isinstance(n, ast.expr)]
    texts = {text_of(n) for n in nodes}
    used = [part for part in scope.values if text_of(part.node) in texts]
    indexed = parts_of((n for n in nodes if isinstance(n, ast.Subscript)), scope.types)
    for item in (each.node for each in indexed if all(map(scope.has, each.needs))):
        if scope.types.of(item.slice) == NUMBER and not isinstance(item.slice, ast.Constant):
            yield 1.8, _compared(item.slice, ast.Lt, call("len", item.value))
            yield 1.8, _compared(item.slice, ast.GtE, constant(0))
    for value, _, found in used[: 2 * _MAX_USED]:
        yield 1.9, value
        if found == NUMBER:
            for operator, number in (ast.Gt, 0), (ast.GtE, 0), (ast.Gt, 1), (ast.Eq, -1):
                yield 2, _compared(value, operator, constant(number))
        elif found[:1] in (("list",), ("str",)):
            yield 2, _compared(call("len", value), ast.Gt, constant(1))
        if found[:1] in ((), ("object",)):
            yield 1.9, _compared(value, ast.Is, constant(None))
    yield from ((2.1, test) for test in scope.tests)
    for question in (f for f in scope.unary if scope.types.named(f"{f.name}()") == ("bool",)):
        yield from ((2, applied(question, part.node)) for part in used[:2])
    for value, _, found in used[:_MAX_USED]:
        for other in (each for each in scope.values if each.node is not value):
            if other.type[:1] in (("set",), ("dict",)) or (found and other.type[1:2] == found[:1]):
                yield 2.1, _compared(value, ast.In, other.node)
            if found == NUMBER and other.type == ("list", "bool"):
                yield 2.1, new(ast.Subscript, other.node, value, ast.Load())
    numbers = [part.node for part in used if part.type == NUMBER][:_MAX_USED]
    numbers += [call("len", part.node) for part in used if part.type[:1] == ("list",)][:2]
    others = [*numbers, *(each for each in scope.typed("number") if each not in numbers)]
    lengths = [each for each in others if text_of(each).startswith("len(")]
    for index, value in enumerate(numbers):
        later = dict.fromkeys([*others[index + 1 :][:_MAX_OTHERS], *lengths[:3]])
        for number in (each for each in later if text_of(each) != text_of(value)):
            for order in ast.Lt, ast.LtE, ast.Eq:
                yield 2.3 if number in numbers else 2.7, _compared(value, order, number)


def _compared(left: ast.expr, operator: type, right: ast.expr) -> ast.expr:
    return new(ast.Compare, left, [operator()], [right])
