"""Reading an author's Python without running it, and refusing imports that a kit lacks."""

import ast
import sys
from collections.abc import Collection, Iterator
from importlib.util import decode_source
from pathlib import Path

from grader._model.assignment import GIVEN_FILES, HANDED_OUT, PUBLIC_MODULES, Assignment
from grader._support.errors import InputError, where_raised

_PRIVATE_PACKAGES = ("reference_solutions.", "hypothesis.", "grader.strategies.")
_DECLARATIONS = ("Check", "Class", "Efficiency", "Function", "Program", "Quality", "Randomised")
# The public names whose modules a kit's engine leaves out.
_LEFT_OUT = {f"grader.{name}" for name in (*_DECLARATIONS, "Run", "Table", "read_table")}
_KEEP_PRIVATE = "store what it needs with Function(facts=...), or move the code into judges.py"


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


def import_problems(assignment: Assignment) -> Iterator[str]:
    for path in assignment.public_modules():
        for line, name in imports_in(read_source(assignment, path)):
            given = (module.partition(".")[0] for module in assignment.given_modules())
            allowed = (*assignment.settings.allowed_packages, *HANDED_OUT, *given)
            if path.stem in HANDED_OUT and name.partition(".")[0] in ("", "grader"):
                yield f"{path}, line {line}: this runs beside students' code, which has no {name}"
            elif problem := _problem(name, allowed):
                yield f"{path}, line {line}: {problem}"


def _problem(name: str, allowed: Collection[str]) -> str:
    top = name.lstrip(".").partition(".")[0]
    if name.startswith("."):
        is_public = top in (*PUBLIC_MODULES, GIVEN_FILES)
        return "" if is_public else f"students get this file, but not {top}; {_KEEP_PRIVATE}"
    if f"{name}.".startswith(_PRIVATE_PACKAGES):
        return f"students get this file, but not {name}; {_KEEP_PRIVATE}"
    if name in _LEFT_OUT or top not in {"grader", *sys.stdlib_module_names, *allowed}:
        return (
            f"a kit has no {name}; import only the standard library, Case, Wrong, "
            "grader.figures and allowed_packages"
        )
    return ""
