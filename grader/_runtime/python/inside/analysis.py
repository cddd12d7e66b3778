"""What can be told about a program from its syntax trees, before any of it has run."""

import ast
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from .forbidden import scan
from .importer import UNCOMPILABLE, Importer
from .references import References
from .scopes import reach


def analyse(
    importer: Importer, main: str, forbidden: Collection[str], functions: Collection[str]
) -> dict[str, Any]:
    """Return the fields of `replies.Analysis`."""
    trees: dict[str, ast.Module] = {}
    skipped: set[ast.AST] = set()
    for module, file in importer.modules.items():
        with suppress(*UNCOMPILABLE):  # None of such a file can run.
            body = [statement for statement, _ in importer.compile(file)]
            trees[module] = ast.Module(body, [])
            skipped |= {each for i, each in enumerate(body) if (file, i) in importer.skip}
    program = References(trees, importer.modules, main, skipped)
    names = program.scopes[main].names
    reached = {name: reach(names[name].units) for name in functions if name in names}

    relies_on: dict[str, list[tuple[str, int]]] = {name: [] for name in reached}
    for statement, unit, replaced in program.not_run:
        runs = reach([unit])
        for name, own in reached.items():
            touched = {need for each in runs - own for need in each.needs if need.is_data}
            if own & (touched | replaced):
                relies_on[name].append((unit.file, getattr(statement, "lineno", 1)))
    return {"relies_on": relies_on} | (scan(program, forbidden, reached) if forbidden else {})


def lines_reached(source: str, function: str) -> set[int]:
    """Find the lines of the top-level statements that a function uses, directly or not."""
    names = References({"": ast.parse(source)}, {"": ""}, "", ()).scopes[""].names
    return {line for unit in reach(names[function].units) for line in unit.lines}
