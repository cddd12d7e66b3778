"""Listing the edits of one file, on the lines that a call ran."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Container, Hashable, Iterable, Iterator
from itertools import islice
from typing import Any

from grader.provisional.worker import DEFINITIONS

from ..value_types import Types
from .expressions import variants
from .omissions import omissions
from .parts import Edit, Names, parameters_of, with_child
from .scopes import FileParts, text_of
from .state import fresh_state
from .statements import edits_of_block

_MAX_STATEMENT_LINES = 400
_UNEDITED = ("annotation", "returns", "decorator_list", "patterns", "pattern", "format_spec")
_NEVER_RUN = ("ending", "indentation", "scope", "swap")  # Their lines need not show in a trace.
_MAX_NAMES, _LONGEST_WORD = 24, 12
_TWIN_RANK, _MAX_TWINS = 1.6, 4
_VARIABLE = re.compile(r"(?<![\w.])[^\W\d]\w*\b(?![(.])")
_MAX_OMISSIONS = 15_000  # That are listed, to be ranked.


def edits_in(
    body: list[ast.stmt],
    ran: set[int],
    defined: Container[str],
    types: Types,
    graded: Collection[str],
) -> Iterator[tuple[ast.stmt, Edit]]:
    """Yield each with the top-level statement that it changes."""
    names, parts = _names_in(body, defined, types, graded), FileParts(body, types)
    running = [each for each in body if not ran.isdisjoint(_lines_of(each))]
    read = {n.id for each in running for n in ast.walk(each) if isinstance(n, ast.Name)}
    room = _MAX_OMISSIONS
    for statement in (each for each in body if len(_lines_of(each)) <= _MAX_STATEMENT_LINES):
        edits: list[Edit] = []
        if isinstance(statement, ast.Assign) and getattr(statement.targets[0], "id", "") in read:
            edits += _edits_of(statement, names, _lines_of(statement))
        elif isinstance(statement, DEFINITIONS) and statement in running:
            edits += _edits_of(statement, names, ran)
            edits += _twins(edits)
            edits += fresh_state(statement, body, graded)
            shared = [each for each in names.variables if each in read]
            left_out = [*islice(omissions(statement, parts, shared, defined, ran), room)]
            edits, room = edits + left_out, room - len(left_out)
        yield from ((statement, edit) for edit in edits)


def _lines_of(statement: ast.stmt) -> range:
    return range(statement.lineno, (statement.end_lineno or 0) + 1)


def _twins(edits: list[Edit]) -> list[Edit]:
    """Make one slip's edit wherever the student has written it."""
    groups: dict[Hashable, list[Edit]] = defaultdict(list)
    for edit in (each for each in edits if each.twin):
        groups[edit.twin].append(edit)
    return [
        Edit(
            first.line, first.rank + 0.4, first.kind, sum((e.changes for e in rest), first.changes)
        )
        for first, *rest in groups.values()
        if 0 < len(rest) < _MAX_TWINS
    ]


def _shape(node: ast.AST) -> Hashable:
    """Write a node without its variables, so that `range(m)` is like `range(n)`."""
    return id(node) if hasattr(node, "body") else _VARIABLE.sub("", text_of(node))


def _names_in(
    body: list[ast.stmt], defined: Container[str], types: Types, graded: Collection[str]
) -> Names:
    """Gather what a whole file offers: its globals, its functions and its attributes."""
    nodes = [node for statement in body for node in ast.walk(statement)]
    functions = {n.name: parameters_of(n) for n in nodes if isinstance(n, ast.FunctionDef)}
    words = (n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str))
    called = {id(n.func) for n in nodes if isinstance(n, ast.Call)}
    fields = (n.attr for n in nodes if isinstance(n, ast.Attribute) and id(n) not in called)
    members = (each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body)
    methods = (f.name for f in members if isinstance(f, ast.FunctionDef) and f.name[:2] != "__")
    assigned = [each for each in body if isinstance(each, ast.Assign | ast.AnnAssign)]
    variables = [ast.unparse(n) for each in assigned for n in ast.walk(each) if _is_stored(n)]
    attributes = _once([*fields, *methods])
    short = _once(word for word in words if len(word) <= _LONGEST_WORD)
    sorts = any("sort" in name.lower() for name in graded)
    return Names(defined, [], _once(variables), [], functions, attributes, short, types, sorts)


def _edits_of(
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
                # A lone name or number is the same code only where what holds it is.
                is_lone = isinstance(child, ast.Name | ast.Constant) and field != "func"
                same = (_shape(node), field, index) if is_lone else text_of(child)
                for number, (rank, kind, other) in enumerate(variants(child, node, field, names)):
                    changes = with_child(node, field, child, other)
                    twin = (same, kind, number) if rank <= _TWIN_RANK else None
                    yield Edit(child.lineno, rank, kind, changes, twin)
            if isinstance(child, ast.AST):
                yield from _edits_of(child, names, ran, in_loop=in_loop)


def _inside(function: ast.FunctionDef | ast.Lambda, outer: Names) -> Names:
    parameters = parameters_of(function)
    every = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    own = [*parameters, *(node.id for node in every if _is_stored(node))]
    inner = (node.arg for node in ast.walk(function) if isinstance(node, ast.arg))
    known = {*own, *inner, *outer.variables, *outer.functions}
    read = [node.id for node in every if not _is_stored(node)]
    unset = [each for each in read if each not in known and each not in outer.defined]
    unread = [each for each in own if each not in read and each not in outer.variables]
    variables = _once([*own, *unset, *outer.variables])
    return outer._replace(parameters=parameters, variables=variables, unused=[*unset, *unread])


def _once(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))[:_MAX_NAMES]


def _is_stored(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
