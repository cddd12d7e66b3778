"""Trying edits in the live module, which is far quicker than loading it again for each."""

import ast
import builtins
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

from grader.provisional.worker import DEFINITIONS, FLAGS, Importer

from .listing import edits_of, names_in
from .parts import Edit

MAX_EDITS = 4_000  # `Trace.edits` has room for twice as many.
_MAX_STATEMENT_LINES = 400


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
        return file.patched(statement, edit)


class _File:
    def __init__(self, importer: Importer, file: str, module: ModuleType, ran: set[int]) -> None:
        self.name, self._names = file, vars(module)
        self._text, self._loaded = importer.sources[self.name], dict(self._names)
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

    def patched(self, statement: ast.stmt, edit: Edit) -> tuple[str, str, str]:
        with _applied(edit):
            after = ast.unparse(statement)
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        lines = self._text.split("\n")
        # It is indented if it stands under `if __name__ == "__main__":`.
        lines[first - 1 : statement.end_lineno] = [
            textwrap.indent(after, " " * statement.col_offset)
        ]
        return "\n".join(lines), ast.unparse(statement), after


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
