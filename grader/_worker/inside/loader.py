"""Importing the student's modules one top-level statement at a time, so that one can be skipped."""

import __future__

import ast
import sys
import warnings
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from . import channel as protocol
from .channel import Channel
from .failures import describe


class Loader:
    """A finder and loader for `sys.meta_path`. A statement is known by its file and index."""

    def __init__(self, channel: Channel, request: dict[str, Any]) -> None:
        self.channel = channel
        self.modules: dict[str, str] = request["modules"]
        self.sources: dict[str, str] = request["sources"]
        self.skip = {tuple(key) for key in request["skip"]}
        self.skipped: list[dict[str, Any]] = []
        self.announcing = True  # Until loaded: an import inside a call must not disturb replies.
        self._compiled: dict[str, list[tuple[ast.stmt, CodeType]]] = {}

    def install(self) -> None:
        warnings.simplefilter("ignore")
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
        for index, (statement, code) in enumerate(self.compile(file)):
            if (file, index) in self.skip:
                line, names = statement.lineno, sorted(set(_names_bound(statement)))[:200]
                self.skipped.append({"file": file, "index": index, "line": line, "names": names})
                continue
            if self.announcing:
                self.channel.send(protocol.STATEMENT, (file, index))
            try:
                exec(code, vars(module))
            except BaseException as error:
                if self.announcing:
                    self.channel.send(protocol.FAILED, (file, index, describe(error, self.sources)))

    def compile(self, file: str) -> list[tuple[ast.stmt, CodeType]]:
        """Compile a whole file before any of it runs, as Python does."""
        if file not in self._compiled:
            compiled, flags = [], 0
            for statement in _statements(ast.parse(self.sources[file], file)):
                alone = ast.Module([statement], [])
                code = compile(alone, file, "exec", flags, dont_inherit=True)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                compiled.append((statement, code))
            self._compiled[file] = compiled
        return self._compiled[file]


def _statements(tree: ast.Module) -> Iterator[ast.stmt]:
    for statement in tree.body:
        if isinstance(statement, ast.Import):  # `import math, pygame` should still give math.
            yield from (ast.copy_location(ast.Import([a]), statement) for a in statement.names)
        else:
            yield statement


def _names_bound(statement: ast.stmt) -> Iterator[str]:
    """List the names that a statement may set, "*" standing for unknown ones."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield node.name
