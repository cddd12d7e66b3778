"""Listing the edits on the lines that a call ran, and trying them in the live module.

That is far quicker than loading it again for each.
"""

import ast
import builtins
import sys
import textwrap
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

from grader.provisional.worker import DEFINITIONS, FLAGS, Importer

from .expressions import variants
from .parts import Edit, Names
from .statements import edits_of_block

MAX_EDITS = 4_000  # `Trace.edits` has room for twice as many.
_MAX_STATEMENT_LINES = 400

_UNEDITED = ("annotation", "returns", "decorator_list", "patterns", "pattern", "format_spec")
_NEVER_RUN = ("ending", "indentation", "scope")  # Their lines need not show in a trace.
_MAX_NAMES, _LONGEST_WORD = 24, 12


class Editor:
    """Edits any of the student's modules that a failing call ran."""

    def __init__(self, importer: Importer, main: ModuleType, ran: set[tuple[str, int]]) -> None:
        main_file = importer.modules[importer.main]
        modules = {file: sys.modules.get(name) for name, file in importer.modules.items()}
        modules[main_file] = self._main = main
        lines = {file: {line for own, line in ran if own == file} for file in modules}
        self._files = [
            _File(importer, file, module, lines[file]) for file, module in modules.items() if module
        ]
        found = [(file, *pair) for file in self._files for pair in file.edits]
        found.sort(key=lambda each: each[2].rank)
        # Each has its own bound, so that large helpers cannot crowd out the main file.
        own = [each for each in found if each[0].name == main_file]
        helpers = [each for each in found if each[0].name != main_file]
        self.edits = own[:MAX_EDITS] + helpers[:MAX_EDITS]
        self.size = max(file.size for file in self._files)
        self._current: int | None = None

    def apply(self, number: int) -> dict[str, Any]:
        """Make the modules as they would be with one edit, and return the main one's names."""
        if number != self._current:
            self._current, (edited, statement, edit) = None, self.edits[number]
            for file in self._files:
                file.reset()
            edited.run_again(statement, edit)
            for file in (file for file in self._files if file is not edited):
                file.run_again()
                file.follow(edited)
            self._current = number
        return vars(self._main)

    def patched(self, number: int) -> tuple[str, str, str]:
        """Return its whole file with an edit made, and the edited statement before and after."""
        file, statement, edit = self.edits[number]
        with _applied(edit):
            after = ast.unparse(statement)
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        lines = file.text.split("\n")
        # It is indented if it stands under `if __name__ == "__main__":`.
        lines[first - 1 : statement.end_lineno] = [
            textwrap.indent(after, " " * statement.col_offset)
        ]
        return "\n".join(lines), ast.unparse(statement), after


class _File:
    def __init__(self, importer: Importer, file: str, module: ModuleType, ran: set[int]) -> None:
        self.name, self._names = file, vars(module)
        self.text, self._loaded = importer.sources[self.name], dict(self._names)
        left_out = {index for own, index, _ in importer.demos() if own == file}
        self._steps = [
            (statement, code)
            for index, (statement, code) in enumerate(importer.compile(self.name))
            if isinstance(code, CodeType)
            and index not in left_out
            and (self.name, index) not in importer.skip
        ]
        body = [statement for statement, _ in self._steps]
        self._quick = {id(each) for each in body if _is_quick(each)}
        names, found = names_in(body, {*self._loaded, *vars(builtins)}), []
        read = {
            n.id
            for each in body
            if _overlaps(each, ran)
            for n in ast.walk(each)
            if isinstance(n, ast.Name)
        }
        for statement in body:
            is_data = (
                isinstance(statement, ast.Assign)
                and getattr(statement.targets[0], "id", "") in read
            )
            lines = range(statement.lineno, (statement.end_lineno or 0) + 1)
            if (is_data or isinstance(statement, DEFINITIONS)) and len(
                lines
            ) <= _MAX_STATEMENT_LINES:
                found += [
                    (statement, edit)
                    for edit in edits_of(statement, names, lines if is_data else ran)
                ]
        self.edits = found
        self.size = sum(
            isinstance(node, ast.expr | ast.stmt) and node.lineno in ran
            for statement in body
            for node in ast.walk(statement)
        )
        self._compiled: dict[int, CodeType] = {}

    def reset(self) -> None:
        self._names.update(self._loaded)

    def run_again(self, edited: ast.stmt | None = None, edit: Edit | None = None) -> None:
        """Run the edited statement, and those that empty the caches or that depend on its data."""
        if edited and edit and id(edit) not in self._compiled:
            with _applied(edit):
                tree = ast.Module([edited], [])
                self._compiled[id(edit)] = compile(
                    tree, self.name, "exec", FLAGS, dont_inherit=True
                )
        is_data = edited and not isinstance(edited, DEFINITIONS)
        for statement, code in self._steps:
            if statement is edited:
                exec(self._compiled[id(edit)], self._names)
            elif id(statement) in self._quick or (
                is_data and isinstance(statement, ast.Assign | ast.For)
            ):
                exec(code, self._names)

    def follow(self, other: "_File") -> None:
        """Bind what was imported from the other file to what that file now defines."""
        functions = {id(value): name for name, value in other._loaded.items() if callable(value)}
        for name, value in self._loaded.items():
            theirs = functions.get(id(value), name)
            if name[:2] != "__" and theirs in other._loaded and other._loaded[theirs] is value:
                self._names[name] = other._names[theirs]


@contextmanager
def _applied(edit: Edit) -> Iterator[None]:
    old = [(node, field, getattr(node, field)) for node, field, _ in edit.changes]
    try:
        for change in edit.changes:
            setattr(*change)
        yield
    finally:
        for change in old:
            setattr(*change)


def _overlaps(statement: ast.stmt, lines: set[int]) -> bool:
    return any(statement.lineno <= line <= (statement.end_lineno or 0) for line in lines)


def _is_quick(statement: ast.stmt) -> bool:
    """These are run again for each edit, which empties the caches and counters of the last."""
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        calls = (
            node for node in ast.walk(statement) if isinstance(node, ast.Call | ast.comprehension)
        )
        return all(isinstance(node, ast.Call) and not node.args for node in calls)
    return isinstance(statement, DEFINITIONS)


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
