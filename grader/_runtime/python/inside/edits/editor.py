"""Trying edits in the live module, which is far quicker than loading it again for each."""

import ast
import builtins
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

from ..importer import FLAGS, Importer
from ..statements import DEFINITIONS
from .listing import edits_of, names_in
from .parts import Edit

MAX_EDITS = 4_000
_MAX_STATEMENT_LINES = 400


class Editor:
    def __init__(self, importer: Importer, module: ModuleType, ran: set[int]) -> None:
        """`ran` has the lines of the main file that the failing call ran."""
        self._file, self._names = importer.modules[importer.main], vars(module)
        self._text, self._loaded = importer.sources[self._file], dict(self._names)
        left_out = {index for _, index, _ in importer.demos()}
        self._steps = [
            (statement, code)
            for index, (statement, code) in enumerate(importer.compile(self._file))
            if isinstance(code, CodeType)
            and index not in left_out
            and (self._file, index) not in importer.skip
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
        self.edits = sorted(found, key=lambda pair: pair[1].rank)[:MAX_EDITS]
        self.size = sum(
            isinstance(node, ast.expr | ast.stmt) and node.lineno in ran
            for statement in body
            for node in ast.walk(statement)
        )
        self._compiled: dict[int, CodeType] = {}
        self._current: int | None = None

    def apply(self, number: int) -> dict[str, Any]:
        """Make the module as it would be with one edit, and return its names."""
        if number != self._current:
            self._current, (edited, edit) = None, self.edits[number]
            if number not in self._compiled:
                with _applied(edit):
                    tree = ast.Module([edited], [])
                    self._compiled[number] = compile(
                        tree, self._file, "exec", FLAGS, dont_inherit=True
                    )
            self._names.update(self._loaded)
            is_data = not isinstance(edited, DEFINITIONS)
            for statement, code in self._steps:
                if statement is edited:
                    exec(self._compiled[number], self._names)
                elif id(statement) in self._quick or (
                    is_data and isinstance(statement, ast.Assign | ast.For)
                ):
                    exec(code, self._names)
            self._current = number
        return self._names

    def patched(self, number: int) -> tuple[str, str, str]:
        """Return the whole file with an edit made, and the edited statement before and after."""
        statement, edit = self.edits[number]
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
