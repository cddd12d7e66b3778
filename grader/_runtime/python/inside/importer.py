"""Importing the student's modules one top-level statement at a time, so that one can be skipped."""

import __future__

import ast
import re
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from itertools import pairwise
from types import CodeType, ModuleType
from typing import Any

from grader._sandbox.inside.channel import Channel

from . import letters
from .failures import describe
from .methods import MethodWatch
from .statements import DEFINITIONS, is_demo_guard, names_bound, statements

UNCOMPILABLE = (SyntaxError, ValueError, RecursionError, MemoryError, ImportError)
# Annotations are not evaluated, so one that names a missing package does not cost the function.
FLAGS = __future__.annotations.compiler_flag
_DEFINITION = re.compile(r"^(?:def +(\w+)|class +(\w+)|(\w+) *=)", re.MULTILINE)

Step = tuple[ast.stmt, CodeType | SyntaxError]


class ReplacedFunction(Exception):
    """Demo code such as `moves = moves(8, 8, (0, 0))`."""


class AfterTheEnd(Exception):
    """A second definition below `sys.exit()`, which the student's own run never reached."""


class Importer:
    """A finder and loader for `sys.meta_path`. A statement is known by its file and index."""

    def __init__(self, channel: Channel, request: dict[str, Any]) -> None:
        self.channel = channel
        self.modules: dict[str, str] = request["modules"]
        self.sources: dict[str, str] = request["sources"]
        self.main: str = request["main"]
        self.graded: list[str] = request["graded"]
        self.cells: dict[str, list[int]] = {f: [*map(int, s)] for f, s in request["cells"].items()}
        self.undecodable: dict[str, str] = request["undecodable"]
        self.skip = {tuple(key) for key in request["skip"]}
        self.exits = {tuple(key) for key in request["exits"]}
        self.methods = MethodWatch(request["forbidden"])
        self.rewrite: Callable[[str, ast.stmt], ast.stmt] = lambda file, statement: statement
        self.prelude: dict[str, Any] = {}
        self.skipped: list[dict[str, Any]] = []
        self.announcing = True  # Until loaded: an import inside a call must not disturb replies.
        self._compiled: dict[str, list[Step]] = {}

    def install(self) -> None:
        for name in self.modules:  # As under `python`, the student's queue.py comes first.
            sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        file = self.modules.get(name)
        is_package = any(module.startswith(f"{name}.") for module in self.modules)
        if file is None and (not is_package or name in sys.stdlib_module_names):
            return None
        is_package = is_package or str(file).endswith("__init__.py")
        return ModuleSpec(name, self, origin=file, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if (file := self.modules.get(module.__name__)) is None:
            return
        module.__file__ = file
        if module.__name__ == self.main:
            vars(module).update(self.prelude)
        if file in self.cells:
            vars(module)["display"] = print
        has_ended = False
        for index, (statement, code) in enumerate(self.compile(file)):
            # An exit under a condition may come from how we run it, and a notebook goes on.
            if (file, index) in self.exits and isinstance(statement, ast.Expr | ast.Raise):
                has_ended = file not in self.cells
            if (file, index) in self.skip:
                line, names = statement.lineno, sorted(set(names_bound(statement)))[:200]
                self.skipped.append({"file": file, "index": index, "line": line, "names": names})
                continue
            if self.announcing:
                self.channel.send(letters.STATEMENT, (file, index))
                self.channel.await_budget()
            try:
                if has_ended and isinstance(statement, (*DEFINITIONS, ast.Assign)):
                    for name in vars(module).keys() & names_bound(statement):
                        raise AfterTheEnd(name)
                self._run(code, vars(module), self.graded if module.__name__ == self.main else [])
            except BaseException as error:
                if self.announcing:
                    self.channel.send(letters.FAILED, (file, index, describe(error, self.sources)))

    def _run(self, code: CodeType | SyntaxError, names: dict[str, Any], graded: list[str]) -> None:
        if isinstance(code, SyntaxError):
            raise code
        defined = [name for name in graded if callable(names.get(name))]
        exec(code, names)
        for name in defined:
            if name in names and not callable(names[name]):
                raise ReplacedFunction(name)

    def compile(self, file: str) -> list[Step]:
        """Compile a whole file before any of it runs, as Python does. A notebook goes by cell."""
        if file in self.undecodable:
            raise ImportError(self.undecodable[file])
        if file not in self._compiled:
            split = self._cells if file in self.cells else self._steps
            self._compiled[file] = list(split(file, self.sources[file]))
        return self._compiled[file]

    def trees(self) -> dict[str, list[ast.stmt]]:
        """List the statements of each file that has been imported."""
        return {file: [each for each, _ in steps] for file, steps in self._compiled.items()}

    def classes(self) -> list[tuple[str, int]]:
        body = (statement for statement, _ in self.compile(self.modules[self.main]))
        return [(each.name, each.lineno) for each in body if isinstance(each, ast.ClassDef)]

    def demos(self) -> list[tuple[str, int, int]]:
        """List the main file's statements that ran and call its functions: file, index and line."""
        file = self.modules[self.main]
        body = [statement for statement, _ in self.compile(file)]
        own = {each.name for each in body if isinstance(each, DEFINITIONS)} | {*self.graded}
        return [
            (file, index, each.lineno)
            for index, each in enumerate(body)
            if not isinstance(each, DEFINITIONS)
            and (file, index) not in self.skip
            and not is_demo_guard(each)
            and any(getattr(getattr(n, "func", None), "id", None) in own for n in ast.walk(each))
        ][:200]

    def _steps(self, file: str, text: str) -> Iterator[Step]:
        wanted = self.graded if file == self.modules[self.main] else []
        for statement in statements(text, file, wanted):
            changed = self.methods.watched(file, statement)
            module = ast.Module([self.rewrite(file, changed)], [])
            try:
                code = compile(module, file, "exec", FLAGS, dont_inherit=True)
            except SyntaxError as error:  # Such as a top-level `await`.
                if file not in self.cells:
                    raise
                yield statement, error
            else:
                yield statement, code

    def _cells(self, file: str, text: str) -> Iterator[Step]:
        """A cell that does not parse becomes one statement, which fails to set the cell's names."""
        lines = text.split("\n")
        for start, end in pairwise([*self.cells[file], len(lines) + 1]):
            cell = "\n".join(lines[start - 1 : end - 1])
            try:
                yield from self._steps(file, "\n" * (start - 1) + cell)
            except SyntaxError as error:
                names = ["".join(groups) for groups in _DEFINITION.findall(cell)]
                targets: list[ast.expr] = [ast.Name(name, ast.Store()) for name in names]
                line = min(error.lineno or start, max(start, end - 2))  # Not the next cell's title.
                yield ast.Assign(targets, ast.Constant(None), lineno=line), error
