"""Statements that may have been forgotten, such as an update or a mark."""

import ast
import copy
from collections.abc import Container, Iterator
from functools import cache
from itertools import combinations, product
from typing import Any

from ..value_types import NUMBER, Type, may_be_alike
from .parts import call, constant, method, new, written
from .scopes import FileParts, Scope
from .statements import undoings

Step = tuple[float, ast.stmt]  # With its rank.
_MAX_ITEMS = 6
_RESETS: dict[Type, tuple[object, ...]] = {NUMBER: (0,), ("bool",): (True, False)}


def steps(scope: Scope, file: FileParts, own: Container[str]) -> Iterator[Step]:
    """Only the function's `own` variables are set, as setting another would hide it."""
    for rank, step in (*_written_elsewhere(scope, file), *_updates(scope, file), *_changes(scope)):
        targets = getattr(step, "targets", [getattr(step, "target", None)])
        names = (n for t in targets for n in getattr(t, "elts", [t]) if isinstance(n, ast.Name))
        if all(each.id in own and each.id in scope.variables for each in names):
            yield rank, step


def _written_elsewhere(scope: Scope, file: FileParts) -> Iterator[Step]:
    for step, needs, _ in file.steps:
        lacking = [each for each in needs if not scope.has(each)]
        if not lacking:
            yield 1.9, step
            yield from ((2, undoing) for undoing in undoings(step))
            for one, other in combinations(sorted(needs & {*scope.variables} - {"self"}), 2):
                if scope.types.named(one) == scope.types.named(other):  # As for an edge's two ends.
                    yield 2, _renamed(step, (one, other), (other, one))
        for old in lacking if len(lacking) == 1 else ():
            for other in scope.variables:
                if may_be_alike(scope.types.named(old), scope.types.named(other)):
                    yield 2, _renamed(step, (old, other))


@cache
def _renamed(step: ast.stmt, *changes: tuple[str, str]) -> ast.stmt:
    step = copy.deepcopy(step)
    for node in ast.walk(step):
        if isinstance(node, ast.Name):
            node.id = dict(changes).get(node.id, node.id)
    return step


def _updates(scope: Scope, file: FileParts) -> Iterator[Step]:
    places = [
        p for p in scope.values if isinstance(p.node, ast.Name | ast.Attribute | ast.Subscript)
    ]
    for place, _, found in places:
        target = written(place)
        if found == NUMBER:
            for operator in ast.Add, ast.Sub:
                yield 1.9, new(ast.AugAssign, target, operator(), constant(1))
        for value in _RESETS.get(found[:1], (None,)):
            yield 2.2, new(ast.Assign, [target], constant(value))
        for attribute in file.attributes if found == ("object",) else ():
            link = new(ast.Attribute, place, attribute, ast.Load())
            if may_be_alike(scope.types.of(link), found):
                yield 2.1, new(ast.Assign, [target], link)
                for node in scope.typed("object")[:_MAX_ITEMS]:
                    yield 2.6, new(ast.Assign, [written(link)], node)
        alike = [
            p.node for p in places if p.node is not place and found and p.type[:1] == found[:1]
        ]
        for other in alike[:_MAX_ITEMS]:
            yield 2.5, new(ast.Assign, [target], other)
            if found == NUMBER:
                yield 2.6, new(ast.AugAssign, target, ast.Add(), other)
                for best in "max", "min":
                    yield 2.6, new(ast.Assign, [target], call(best, place, other))


def _changes(scope: Scope) -> Iterator[Step]:
    """Put something into a container, or take it out."""
    items = scope.typed("number", "str", "tuple", "object")[:_MAX_ITEMS]
    numbers, lists = scope.typed("number")[:_MAX_ITEMS], scope.typed("list")[:_MAX_ITEMS]

    def calling(owner: ast.expr, name: str, *args: ast.expr) -> ast.stmt:
        return new(ast.Expr, method(owner, name, *args))

    def entry(owner: ast.expr, key: Any) -> Any:
        return new(ast.Subscript, owner, key, ast.Load())

    for members, item in product(scope.typed("set"), items):
        yield 2, calling(members, "add", item)
        yield 2.2, calling(members, "discard", item)
    for table, key in product(scope.typed("dict"), items):
        yield 2.3, calling(table, "pop", key, constant(None))
        for value in items:
            yield 2.6, new(ast.Assign, [written(entry(table, key))], value)
    for sequence in lists:
        yield from ((2.1, calling(sequence, name)) for name in ("pop", "reverse"))
        yield from ((2.2, calling(sequence, "append", item)) for item in items)
        for index in numbers:
            if scope.types.of(sequence) == ("list", "bool"):
                yield 2, new(ast.Assign, [written(entry(sequence, index))], constant(True))
        for other in (each for each in lists if each is not sequence):
            yield 2.3, calling(sequence, "extend", other)
            for index in numbers:
                rest = entry(other, new(ast.Slice, index, None, None))
                yield 2.3, calling(sequence, "extend", rest)
