"""What can be told about a program from its syntax trees, before any of it has run."""

import ast
import builtins
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

from .importer import UNCOMPILABLE, Importer
from .references import References
from .scopes import Unit, Use, reach

_MAX_FINDINGS = 10  # Of each kind, for each function.
_DYNAMIC = {"builtins.eval", "builtins.exec", "builtins.globals", "sys.modules"}
_BACK_DOORS = {".__builtins__", ".__globals__", ".__subclasses__"}
_IMPORTERS = ("__import__", "import_module")

# File, line, and the name as the assignment or the student has it.
ForbiddenUse = tuple[str, int, str]


def analyse(
    importer: Importer, also: Iterable[str], forbidden: Collection[str], functions: Collection[str]
) -> dict[str, Any]:
    """Return the fields of `replies.Analysis`. Functions are in the main module, or in `also`."""
    main = importer.main
    trees: dict[str, ast.Module] = {}
    skipped: set[ast.AST] = set()
    for module, file in importer.modules.items():
        with suppress(*UNCOMPILABLE):  # None of such a file can run.
            body = [statement for statement, _ in importer.compile(file)]
            trees[module] = ast.Module(body, [])
            skipped |= {each for i, each in enumerate(body) if (file, i) in importer.skip}
    program = References(trees, importer.modules, main, skipped)
    scopes = (program.scopes[module] for module in (*also, main) if module in trees)
    names = {name: found for scope in scopes for name, found in scope.names.items()}
    reached = {name: reach(names[name].units) for name in functions if name in names}

    relies_on: dict[str, list[tuple[str, int]]] = {name: [] for name in reached}
    for statement, unit, replaced in program.not_run:
        runs = reach([unit])
        for name, own in reached.items():
            touched = {need for each in runs - own for need in each.needs if need.is_data}
            if own & (touched | replaced):
                relies_on[name].append((unit.file, getattr(statement, "lineno", 1)))
    return {"relies_on": relies_on} | (_scan(program, forbidden, reached) if forbidden else {})


def lines_reached(source: str, function: str) -> set[int]:
    """Find the lines of the top-level statements that a function uses, directly or not."""
    names = References({"": ast.parse(source)}, {"": ""}, "", ()).scopes[""].names
    return {line for unit in reach(names[function].units) for line in unit.lines}


def _scan(
    program: References, forbidden: Collection[str], functions: dict[str, set[Unit]]
) -> dict[str, Any]:
    """Find uses of what is forbidden. `functions` has what each graded function reaches."""
    breaches: dict[Unit, list[ForbiddenUse]] = {}
    doubts: dict[Unit, list[ForbiddenUse]] = {}
    imports: list[ForbiddenUse] = []
    for unit in program.units:
        for use in unit.uses:
            entry = _entry_for(use.name, forbidden, program.files)
            if entry and use.how in ("used", "imported"):
                kept = imports if use.how == "imported" else breaches.setdefault(unit, [])
                kept.append((unit.file, use.line, entry))
            elif (entry and use.how == "maybe") or _is_opaque(use, forbidden, program.files):
                name = use.name.removeprefix("builtins.")
                doubts.setdefault(unit, []).append((unit.file, use.line, name))

    on_import = reach(program.run_on_import)
    report: dict[str, Any] = {"breaches": {}, "doubts": {}}
    anywhere: set[Unit] = set()
    for function, reached in functions.items():
        # Top-level code that shares data with the function may have worked its answers out.
        shared = {unit for unit in reached if unit.is_data}
        beside = on_import - reached
        feeders = beside if any(unit.needs & shared for unit in beside) else set()
        report["breaches"][function] = _first(_within(breaches, reached))
        suspect = [*_within(doubts, reached | feeders), *_within(breaches, feeders)]
        report["doubts"][function] = _first(suspect)
        anywhere |= reached | feeders
    used = {entry for _, _, entry in _within(breaches, anywhere)}
    unreached = [*imports, *_within(breaches, breaches.keys() - anywhere)]
    report["unreached"] = _first(finding for finding in unreached if finding[2] not in used)
    return report


def _entry_for(name: str, forbidden: Collection[str], own: Collection[str]) -> str:
    """Return the forbidden entry that covers a dotted name, if any does."""
    if name.partition(".")[0] in own:
        return ""
    dotted = f"{name}."
    return next((e for e in forbidden if dotted.startswith((f"{e}.", f"builtins.{e}."))), "")


def _is_opaque(use: Use, forbidden: Collection[str], own: Collection[str]) -> bool:
    """Say whether a use could lead to something forbidden by a way that cannot be followed."""
    name = use.name
    if use.how == "used":
        return name in _DYNAMIC
    if use.how == "maybe":  # A method of an object of unknown type, as with list.sort.
        methods = {f".{e.partition('.')[2]}" for e in forbidden if _is_type(e.partition(".")[0])}
        return name in _BACK_DOORS or name in methods
    if use.how == "passed" and not name.startswith("builtins."):
        holds_one = any(entry.startswith(f"{name}.") for entry in forbidden)
        if holds_one or name in own or name == "builtins":
            return True
    return use.how == "passed" and name.endswith(_IMPORTERS)


def _is_type(name: str) -> bool:
    return isinstance(getattr(builtins, name, None), type)


def _within(findings: dict[Unit, list[ForbiddenUse]], units: Iterable[Unit]) -> list[ForbiddenUse]:
    return [finding for unit in units for finding in findings.get(unit, ())]


def _first(findings: Iterable[ForbiddenUse]) -> list[ForbiddenUse]:
    return sorted(set(findings))[:_MAX_FINDINGS]
