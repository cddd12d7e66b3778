"""Listing the edits to one top-level statement, on the lines that a failing call ran."""

import ast
from collections.abc import Container, Iterable, Iterator
from typing import Any

from .expressions import variants
from .parts import Edit, Names
from .statements import edits_of_block

_UNEDITED = ("annotation", "returns", "decorator_list", "patterns", "pattern", "format_spec")
_NEVER_RUN = ("ending", "indentation", "scope")  # Their lines need not show in a trace.
_MAX_NAMES, _LONGEST_WORD = 24, 12


def names_in(body: list[ast.stmt], defined: Container[str]) -> Names:
    """Gather what a whole file offers: its globals, its functions and its attributes."""
    nodes = [node for statement in body for node in ast.walk(statement)]
    functions = {n.name: _parameters(n) for n in nodes if isinstance(n, ast.FunctionDef)}
    words = (n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str))
    called = {id(n.func) for n in nodes if isinstance(n, ast.Call)}
    fields = (n.attr for n in nodes if isinstance(n, ast.Attribute) and id(n) not in called)
    members = (each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body)
    methods = (f.name for f in members if isinstance(f, ast.FunctionDef) and f.name[:2] != "__")
    assigned = [each for each in body if isinstance(each, ast.Assign | ast.AnnAssign)]
    variables = [ast.unparse(n) for each in assigned for n in ast.walk(each) if _is_stored(n)]
    attributes = _once([*fields, *methods])
    short = _once(word for word in words if len(word) <= _LONGEST_WORD)
    return Names(defined, [], _once(variables), [], functions, attributes, short)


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
            yield from (e for e in edits if e.line in ran or e.kind in _NEVER_RUN)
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
    parameters = _parameters(function)
    every = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    own = [*parameters, *(node.id for node in every if _is_stored(node))]
    inner = (node.arg for node in ast.walk(function) if isinstance(node, ast.arg))
    known = {*own, *inner, *outer.variables, *outer.functions}
    read = [node.id for node in every if not _is_stored(node)]
    unset = [each for each in read if each not in known and each not in outer.defined]
    unread = [each for each in own if each not in read and each not in outer.variables]
    variables = _once([*own, *unset, *outer.variables])
    return outer._replace(parameters=parameters, variables=variables, unused=[*unset, *unread])


def _parameters(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    return [each.arg for each in function.args.args if each.arg != "self"]


def _once(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))[:_MAX_NAMES]


def _is_stored(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
