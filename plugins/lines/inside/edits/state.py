"""Making afresh, for each call or object, what the code makes only once."""

import ast
from collections.abc import Container, Iterator
from typing import Any

from .parts import Edit, constant, name, new, written

_MUTABLE = (ast.List, ast.Dict, ast.Set, ast.Call, ast.BinOp)


def fresh_state(
    statement: ast.stmt, body: list[ast.stmt], graded: Container[str]
) -> Iterator[Edit]:
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef):
            yield from _defaults(node)
    if isinstance(statement, ast.FunctionDef) and statement.name in graded:
        yield from _resets(statement, _assignments(body), "")
    if isinstance(statement, ast.ClassDef):
        methods = {each.name: each for each in statement.body if isinstance(each, ast.FunctionDef)}
        start: Any = methods.get("__init__") or ast.parse("def __init__(self): pass").body[0]
        added = () if "__init__" in methods else ((statement, "body", [*statement.body, start]),)
        for assignments, owner in (_assignments(statement.body), "self"), (_assignments(body), ""):
            for edit in _resets(start, assignments, owner):
                yield edit._replace(changes=(*edit.changes, *added))


def _defaults(function: ast.FunctionDef) -> Iterator[Edit]:
    defaults = function.args.defaults
    pairs = zip(function.args.args[::-1], defaults[::-1], strict=False)
    if mutable := {each.arg: value for each, value in pairs if isinstance(value, _MUTABLE)}:
        makings = [
            new(
                ast.If,
                new(ast.Compare, name(parameter), [ast.Is()], [constant(None)]),
                [new(ast.Assign, [written(name(parameter))], value)],
                [],
            )
            for parameter, value in mutable.items()
        ]
        nones = [constant(None) if each in mutable.values() else each for each in defaults]
        changes = (function.args, "defaults", nones), (function, "body", makings + function.body)
        yield Edit(function.lineno, 1, "state", changes)


def _assignments(body: list[ast.stmt]) -> list[Any]:
    return [s for s in body if isinstance(s, ast.Assign) and isinstance(s.targets[0], ast.Name)]


def _resets(function: ast.FunctionDef, assignments: list[Any], owner: str) -> Iterator[Edit]:
    """Repeat one at the start of the function, or all from one on, as they may go together."""
    for index, first in enumerate(assignments):
        for rank, chosen in (1, [first]), (1.5 - index / 100, assignments[index:]):
            names = [each.targets[0].id for each in chosen]
            start: list[Any] = [new(ast.Global, names), *chosen]
            if owner:
                fields = (new(ast.Attribute, name(owner), each, ast.Store()) for each in names)
                start = [new(ast.Assign, [f], a.value) for f, a in zip(fields, chosen, strict=True)]
            yield Edit(first.lineno, rank, "state", ((function, "body", start + function.body),))
