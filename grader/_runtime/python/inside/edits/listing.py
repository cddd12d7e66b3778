"""Listing the edits to one top-level statement, on the lines that a failing call ran."""

import ast
from collections.abc import Container, Iterator
from typing import Any

from .expressions import variants
from .parts import Edit, Names
from .statements import edits_of_block

_UNEDITED = ("annotation", "returns", "decorator_list", "patterns", "pattern", "format_spec")
_MAX_VARIABLES = 24


def names_in(body: list[ast.stmt]) -> Names:
    """Gather what a whole file offers: its globals, its functions and its attributes."""
    nodes = [node for statement in body for node in ast.walk(statement)]
    functions = [node.name for node in nodes if isinstance(node, ast.FunctionDef)]
    stored = (
        n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
    )
    called = {id(n.func) for n in nodes if isinstance(n, ast.Call)}
    read = (n.attr for n in nodes if isinstance(n, ast.Attribute) and id(n) not in called)
    assigned = [each for each in body if isinstance(each, ast.Assign | ast.AnnAssign)]
    variables = [ast.unparse(n) for each in assigned for n in ast.walk(each) if _is_stored(n)]
    attributes = [
        *stored,
        *read,
        *(
            f.name
            for c in nodes
            if isinstance(c, ast.ClassDef)
            for f in c.body
            if isinstance(f, ast.FunctionDef) and f.name[:2] != "__"
        ),
    ]
    return Names([], *(list(dict.fromkeys(each)) for each in (variables, functions, attributes)))


def edits_of(
    node: Any, names: Names, ran: Container[int], *, in_loop: bool = False
) -> Iterator[Edit]:
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        if not any(line in ran for line in range(node.lineno, (node.end_lineno or 0) + 1)):
            return
        names, in_loop = _inside(node, names), False
    in_loop = in_loop or isinstance(node, ast.For | ast.While)
    for field, value in ast.iter_fields(node):
        children = value if isinstance(value, list) else [value]
        if field in _UNEDITED or not children:
            continue
        if isinstance(children[0], ast.stmt) and not isinstance(node, ast.ClassDef):
            edits = edits_of_block(node, field, names, in_loop=in_loop)
            yield from (e for e in edits if e.line in ran or e.kind in ("ending", "indentation"))
        for index, child in enumerate(children):
            if (
                isinstance(child, ast.stmt)
                and child.lineno not in ran
                and not hasattr(child, "body")
            ):
                continue
            if isinstance(child, ast.expr):
                for rank, kind, other in variants(child, node, field, names):
                    changed = (
                        [*value[:index], other, *value[index + 1 :]] if value is children else other
                    )
                    yield Edit(child.lineno, rank, kind, ((node, field, changed),))
            if isinstance(child, ast.AST):
                yield from edits_of(child, names, ran, in_loop=in_loop)


def _inside(function: ast.FunctionDef | ast.Lambda, outer: Names) -> Names:
    parameters = [each.arg for each in function.args.args if each.arg != "self"]
    own = [n.id for n in ast.walk(function) if isinstance(n, ast.Name) and _is_stored(n)]
    variables = list(dict.fromkeys([*parameters, *own, *outer.variables]))[:_MAX_VARIABLES]
    return outer._replace(parameters=parameters, variables=variables)


def _is_stored(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
