"""Checking that an assignment's public files import only what a kit has."""

import sys
from collections.abc import Collection, Iterator

from grader._model.assignment import HANDED_OUT, PUBLIC_MODULES, Assignment

from .syntax import imports_in, read_source

_PRIVATE_PACKAGES = ("reference_solutions.", "hypothesis.", "grader.strategies.")
_DECLARATIONS = ("Check", "Class", "Efficiency", "Function", "Program", "Quality", "Randomised")
# The public names whose modules a kit's engine leaves out.
_LEFT_OUT = {f"grader.{name}" for name in (*_DECLARATIONS, "Table", "read_table")}
_KEEP_PRIVATE = "store what it needs with Function(facts=...), or move the code into judges.py"


def import_problems(assignment: Assignment) -> Iterator[str]:
    for path in assignment.public_modules():
        for line, name in imports_in(read_source(assignment, path)):
            allowed = (*assignment.settings.allowed_packages, *HANDED_OUT)
            if path.stem in HANDED_OUT and name.partition(".")[0] in ("", "grader"):
                yield f"{path}, line {line}: this runs beside students' code, which has no {name}"
            elif problem := _problem(name, allowed):
                yield f"{path}, line {line}: {problem}"


def _problem(name: str, allowed: Collection[str]) -> str:
    top = name.lstrip(".").partition(".")[0]
    if name.startswith("."):
        is_public = top in PUBLIC_MODULES
        return "" if is_public else f"students get this file, but not {top}; {_KEEP_PRIVATE}"
    if f"{name}.".startswith(_PRIVATE_PACKAGES):
        return f"students get this file, but not {name}; {_KEEP_PRIVATE}"
    if name in _LEFT_OUT or top not in {"grader", *sys.stdlib_module_names, *allowed}:
        return (
            f"a kit has no {name}; import only the standard library, Case, Wrong, "
            "grader.figures and allowed_packages"
        )
    return ""
