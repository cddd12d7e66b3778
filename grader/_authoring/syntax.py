"""Reading an author's Python without running it."""

import ast
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

from grader._model.assignment import Assignment
from grader._support.errors import InputError, where_raised


def read_source(assignment: Assignment, path: Path) -> str:
    """Return a file's text, provided that it parses."""
    try:
        source = decode_source(path.read_bytes())
        ast.parse(source, path)
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{where_raised(error, assignment.folder)}; mend {path.name}") from None
    return source


def imports_in(source: str) -> Iterator[tuple[int, str]]:
    """Yield each line and dotted name that is imported. A relative name starts with a dot."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = "." * node.level + (f"{node.module}." if node.module else "")
            yield from ((node.lineno, origin + alias.name) for alias in node.names)
