"""Checking that an assignment's public files work without its private ones."""

import ast
from collections.abc import Iterator

from .._assignment import Assignment

_PRIVATE_PACKAGES = ("reference_solutions", "hypothesis", "grader.strategies")
_PUBLIC_MODULES = ("judges", "figures")


def private_imports(assignment: Assignment) -> Iterator[str]:
    for module in _PUBLIC_MODULES:
        path = assignment.folder / f"{module}.py"
        for node in ast.walk(ast.parse(path.read_bytes() if path.is_file() else b"", path)):
            if isinstance(node, ast.Import | ast.ImportFrom) and (name := _private_name(node)):
                yield (
                    f"{path}, line {node.lineno}: students get this file, but not {name}; store "
                    "what it needs with Function(facts=...), or move the code into judges.py"
                )


def _private_name(node: ast.Import | ast.ImportFrom) -> str | None:
    names = [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.level:
        siblings = [node.module] if node.module else names
        return next((name for name in siblings if name not in _PUBLIC_MODULES), None)
    if isinstance(node, ast.ImportFrom):
        names = [f"{node.module}.{name}" for name in names]
    return next((name for name in names if name.startswith(_PRIVATE_PACKAGES)), None)
