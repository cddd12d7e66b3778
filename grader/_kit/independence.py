"""Refusing judges and figures that would not work in a kit, where the private files are gone."""

import ast
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .. import _HOMES
from .._assignment import Assignment
from .._authoring.privacy import private_imports
from .._errors import GraderFault, InputError, where_raised
from .._grading.judge import Judge
from .._suite import Suite
from .._values.codec import decode

PUBLIC_MODULES = ("judges", "figures")
# The public names whose modules a kit's engine leaves out.
_LEFT_OUT = {
    f"grader.{name}"
    for name, home in _HOMES.items()
    if home.startswith(("_authoring.", "_classroom."))
}


def require_public_imports(assignment: Assignment) -> None:
    try:
        problems = [*private_imports(assignment), *_absent_imports(assignment)]
    except SyntaxError as error:
        problems = [f"{where_raised(error, assignment.folder)}; mend it"]
    if problems:
        raise InputError(problems[0])


def _absent_imports(assignment: Assignment) -> Iterator[str]:
    there = {"grader", *sys.stdlib_module_names, *assignment.settings.allowed_packages}
    for path in filter(Path.is_file, (assignment.folder / f"{m}.py" for m in PUBLIC_MODULES)):
        for node in ast.walk(ast.parse(path.read_bytes(), path)):
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names = [f"{node.module}.{alias.name}" for alias in node.names]
            else:
                continue
            for name in names:
                if name in _LEFT_OUT or name.partition(".")[0] not in there:
                    yield (
                        f"{path}, line {node.lineno}: a kit has no {name}; import only the "
                        "standard library, Case, Wrong, grader.figures and allowed_packages"
                    )


def require_working(suite: Suite, copy: Path) -> None:
    """Import the copies and run each judge once, which shows up a data file that is read."""
    assignment = replace(suite.assignment, folder=copy.resolve())
    try:
        for module in PUBLIC_MODULES:
            if (copy / f"{module}.py").is_file():
                assignment.module(module)
        for function in suite.stored.functions:
            judge = Judge(assignment, function)
            cases = (case for check in function.checks for case in check.public if case.answer)
            if function.judge and (case := next(cases, None)):
                judge.fault_in_value(case, judge.shaped(decode(case.answer)))
    except Exception as error:
        is_described = isinstance(error, GraderFault)
        problem = str(error) if is_described else where_raised(error, assignment.folder)
        raise InputError(
            f"{problem.replace(str(assignment.folder), str(suite.assignment.folder))}, once the "
            "private files are gone; store what it needs with Function(facts=...)"
        ) from None
