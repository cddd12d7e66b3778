"""Trying edits in the live module, which is far quicker than loading it again for each."""

import ast
import builtins
import sys
import textwrap
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

from grader.provisional.worker import DEFINITIONS, FLAGS, Importer

from ..value_types import Types
from .listing import edits_in
from .parts import Change, Edit, called_name
from .switches import SWITCH, place_of, switched
from .work import size_of

MAX_EDITS = 5_000  # `Findings.edits` has room for twice as many.
_TOGETHER = 30  # Edits that are compiled at once.
_STEPS_FOR_A_LINE = 60  # What compiling costs.


class Editor:
    """Edits any of the student's modules that a failing call ran."""

    def __init__(
        self, importer: Importer, main: ModuleType, ran: set[tuple[str, int]], types: Types
    ) -> None:
        main_file = importer.modules[importer.main]
        modules = {file: sys.modules.get(name) for name, file in importer.modules.items()}
        modules[main_file] = self._main = main
        self._files = [_File(importer, file, module) for file, module in modules.items() if module]
        found = []
        for file in self._files:
            types.note(file.loaded)
            lines, defined = (
                {n for own, n in ran if own == file.name},
                {*file.loaded, *vars(builtins)},
            )
            edits = edits_in(file.body, lines, defined, types, importer.graded) if lines else ()
            found += [(file, *pair) for pair in edits]
        found.sort(key=lambda each: each[2].rank)
        # Each has its own bound, so that large helpers cannot crowd out the main file.
        own = [each for each in found if each[0].name == main_file]
        helpers = [each for each in found if each[0].name != main_file]
        self.edits = own[:MAX_EDITS] + helpers[:MAX_EDITS]
        self.steps = 0  # What compiling has cost.
        self._groups = _groups(edit for _, _, edit in self.edits)
        self._compiled: dict[int, CodeType] = {}  # By the first edit of a group.
        self._current: int | None = None

    def work_in(self, number: int, ran: set[tuple[str, int]]) -> int:
        """Measure the student's own part of the code, as it is with an edit made."""
        nodes = (node for file in self._files for top in file.body for node in ast.walk(top))
        own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        with _applied(self.edits[number][2].changes):
            return sum(
                size_of(file.body, {line for name, line in ran if name == file.name}, own)
                for file in self._files
                if any(name == file.name for name, _ in ran)
            )

    def apply(self, number: int) -> dict[str, Any]:
        """Make the modules as they would be with one edit, and return the main one's names."""
        if number != self._current:
            self._current, (edited, statement, _) = None, self.edits[number]
            for file in self._files:
                file.names.update(file.loaded)
            edited.names[SWITCH] = number
            edited.run_again(statement, self.compile(number))
            for file in (file for file in self._files if file is not edited):
                file.run_again()
                file.follow(edited)
            self._current = number
        return vars(self._main)

    def compile(self, number: int) -> CodeType:
        group, (file, statement, edit) = self._groups[number], self.edits[number]
        if group[0] not in self._compiled:
            self.steps += _STEPS_FOR_A_LINE * ((statement.end_lineno or 0) - statement.lineno + 1)
            edits = {each: self.edits[each][2] for each in group}
            with _applied(switched(edits) if group[1:] else edit.changes):
                tree = ast.Module([statement], [])
                self._compiled[group[0]] = compile(
                    tree, file.name, "exec", FLAGS, dont_inherit=True
                )
        return self._compiled[group[0]]

    def patched(self, number: int) -> tuple[str, str, str]:
        """Return its whole file with an edit made, and the edited statement before and after."""
        file, statement, edit = self.edits[number]
        with _applied(edit.changes):
            after = ast.unparse(statement)
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        lines = file.text.split("\n")
        # It is indented if it stands under `if __name__ == "__main__":`.
        lines[first - 1 : statement.end_lineno] = [
            textwrap.indent(after, " " * statement.col_offset)
        ]
        return "\n".join(lines), ast.unparse(statement), after


def _groups(edits: Iterable[Edit]) -> list[list[int]]:
    """For each edit, list those that it is compiled with."""
    filling: dict[Hashable, list[int]] = defaultdict(list)
    groups = []
    for number, edit in enumerate(edits):
        place = place_of(edit)
        if place is None or len(filling[place]) == _TOGETHER:
            filling[place] = []
        filling[place].append(number)
        groups.append(filling[place])
    return groups


class _File:
    def __init__(self, importer: Importer, file: str, module: ModuleType) -> None:
        self.name, self.names = file, vars(module)
        self.text, self.loaded = importer.sources[self.name], dict(self.names)
        left_out = {index for own, index, _ in importer.demos() if own == file}
        self._steps = [
            (statement, code)
            for index, (statement, code) in enumerate(importer.compile(self.name))
            if isinstance(code, CodeType)
            and index not in left_out
            and (self.name, index) not in importer.skip
        ]
        self.body = [statement for statement, _ in self._steps]
        functions = {each.name for each in self.body if isinstance(each, DEFINITIONS)}
        self._quick = {id(e) for e in self.body if _is_quick(e) or _wraps(e, functions)}

    def run_again(self, edited: ast.stmt | None = None, changed: CodeType | None = None) -> None:
        """Run the edited statement, and those that empty the caches or that depend on its data."""
        is_data = edited and not isinstance(edited, DEFINITIONS)
        for statement, code in self._steps:
            if changed and statement is edited:
                exec(changed, self.names)
            elif id(statement) in self._quick or (
                is_data and isinstance(statement, ast.Assign | ast.For)
            ):
                exec(code, self.names)

    def follow(self, other: "_File") -> None:
        """Bind what was imported from the other file to what that file now defines."""
        functions = {id(value): name for name, value in other.loaded.items() if callable(value)}
        for name, value in self.loaded.items():
            theirs = functions.get(id(value), name)
            if name[:2] != "__" and theirs in other.loaded and other.loaded[theirs] is value:
                self.names[name] = other.names[theirs]


@contextmanager
def _applied(changes: tuple[Change, ...]) -> Iterator[None]:
    old = [(node, field, getattr(node, field)) for node, field, _ in changes]
    try:
        for change in changes:
            setattr(*change)
        yield
    finally:
        for change in old:
            setattr(*change)


def _is_quick(statement: ast.stmt) -> bool:
    """These are run again for each edit, which empties the caches and counters of the last."""
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        calls = (
            node for node in ast.walk(statement) if isinstance(node, ast.Call | ast.comprehension)
        )
        return all(isinstance(node, ast.Call) and not node.args for node in calls)
    return isinstance(statement, DEFINITIONS)


def _wraps(statement: ast.stmt, functions: set[str]) -> bool:
    """`f = cache(g)` would go on holding the unedited `g`."""
    nodes = [*ast.walk(statement.value)] if isinstance(statement, ast.Assign) else []
    is_named = any(isinstance(node, ast.Name) and node.id in functions for node in nodes)
    return is_named and functions.isdisjoint(map(called_name, nodes))
