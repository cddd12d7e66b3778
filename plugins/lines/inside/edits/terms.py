"""Values that lack a term, or that should be another which the student has written."""

import ast
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from ..value_types import NUMBER, may_be_alike
from .expressions import Variant
from .parts import Edit, but, call, called_name, constant, new, own_nodes, with_child
from .scopes import FileParts, Scope, applied, text_of

INFINITIES = [call("float", constant(text)) for text in ("inf", "-inf")]
_VALUES = (ast.Name, ast.Attribute, ast.Subscript, ast.BinOp, ast.Call, ast.Constant, ast.List)
_MAX_TERMS, _MAX_ITEMS = 10, 4


def terms(statement: Any, scope: Scope, file: FileParts) -> Iterator[Edit]:
    header = getattr(statement, "test", getattr(statement, "iter", None))
    if hasattr(statement, "body") and not header:
        return
    for parent in (header, *own_nodes(header)) if header else (statement, *own_nodes(statement)):
        for field in "value", "args", "left", "right", "comparators", "slice", "elts":
            value: Any = getattr(parent, field, None)
            for node in value if type(value) is list else [value]:
                if not _is_changeable(parent, node):
                    continue
                is_result = parent is statement
                is_argument = called_name(parent) in file.functions
                found = [*_others(node, scope, file)]
                if is_result or is_argument or called_name(parent) in ("max", "min", "append"):
                    found += _longer(node, scope, is_result=is_result)
                for rank, kind, other in found:
                    changes = with_child(parent, field, node, other)
                    kind = "argument" if is_argument and kind != "choice" else kind
                    yield Edit(node.lineno, rank - is_argument / 5, kind, changes)


def _is_changeable(parent: ast.AST, node: object) -> bool:
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_owner = isinstance(parent, ast.Expr | ast.Attribute)
    return isinstance(node, _VALUES) and is_read and not is_owner


def _others(node: ast.expr, scope: Scope, file: FileParts) -> Iterator[Variant]:
    found, text = scope.types.of(node), text_of(node)
    for other, _, its in scope.values:
        is_new = text_of(other) != text and not (type(node) is type(other) is ast.Name)
        if is_new and may_be_alike(found, its):
            yield 1.9 if found and its else 2.3, "value", other
    if isinstance(node, ast.Name):
        for function in scope.unary:
            if found and scope.types.named(f"{function.name}()") == found:
                yield 1.6, "value", applied(function, node)
    if isinstance(node, ast.Constant):
        for owner, attribute in product(scope.typed("object"), file.attributes):
            if found and scope.types.named(f".{attribute}") == found:
                yield 1.8, "value", new(ast.Attribute, owner, attribute, ast.Load())
    if called_name(node) in ("max", "min") and isinstance(node, ast.Call) and node.args[1:]:
        for value in scope.typed("number"):  # One choice is not among them.
            for choice in value, new(ast.BinOp, value, ast.Add(), constant(1)):
                yield 1.9, "best", but(node, args=[*node.args, choice])
    if found[:2] in (("list", "list"), ("list", "str")):
        yield 1.5, "value", new(ast.Subscript, node, constant(0), ast.Load())
    for attribute in file.attributes if found[:1] in ((), ("object",)) else ():
        yield 1.7, "value", new(ast.Attribute, node, attribute, ast.Load())


def _longer(node: ast.expr, scope: Scope, *, is_result: bool) -> Iterator[Variant]:
    found = scope.types.of(node)
    lists, text = scope.typed("list")[:_MAX_TERMS], text_of(node)
    if may_be_alike(found, NUMBER):
        for term in (each for each in _numbers(scope) if text_of(each) != text):
            for operator in ast.Add, ast.Sub, ast.Mult, ast.Mod:
                rank = 2 if operator in (ast.Add, ast.Sub) else 2.3
                yield rank, "term", new(ast.BinOp, node, operator(), term)
            for best in ("max", "min") if is_result else ():
                yield 2.1, "best", call(best, node, term)
    if may_be_alike(found, NUMBER) and is_result:
        for other in (each for each in scope.calls if text_of(each) != text):
            yield from ((2.4, "choice", call(best, node, other)) for best in ("max", "min"))
            yield 2.4, "choice", new(ast.BinOp, node, ast.Add(), other)
        numbers = [each for each in lists if scope.types.of(each) == ("list", "number")]
        if isinstance(node, ast.Constant | ast.Call):
            firsts = (new(ast.Subscript, each, constant(0), ast.Load()) for each in numbers)
            yield from ((1.6, "start", each) for each in (*INFINITIES, *firsts))
        for items, index in product(lists[:_MAX_ITEMS], scope.typed("number")[:_MAX_ITEMS]):
            if isinstance(node, ast.Constant):  # All those that are left.
                yield 2.1, "value", new(ast.BinOp, call("len", items), ast.Sub(), index)
        for each in numbers:
            yield from ((1.8, "best", call(best, each)) for best in ("max", "min"))
    if found[:1] == ("list",):
        singles = (new(ast.List, [part.node], ast.Load()) for part in scope.values[:_MAX_TERMS])
        for more in (*(each for each in lists if text_of(each) != text), *singles):
            yield 2.2, "term", new(ast.BinOp, node, ast.Add(), more)
            yield 2.2, "term", new(ast.BinOp, more, ast.Add(), node)


def _numbers(scope: Scope) -> list[ast.expr]:
    """Add a few items of lists, as the student may never have written the one that is missing."""
    numbers = scope.typed("number")[:_MAX_TERMS]
    lists = (part.node for part in scope.values if part.type == ("list", "number"))
    items = product(lists, (each for each in numbers if isinstance(each, ast.Name)))
    return numbers + [new(ast.Subscript, *each, ast.Load()) for each in islice(items, _MAX_ITEMS)]
