"""Finding uses of what an assignment forbids, and the graded functions that can reach them."""

import builtins
from collections.abc import Collection, Iterable
from typing import Any

from .references import References
from .scopes import Unit, Use, reach

_MAX_FINDINGS = 10  # Of each kind, for each function.
_DYNAMIC = {"builtins.eval", "builtins.exec", "builtins.globals", "sys.modules"}
_BACK_DOORS = {".__builtins__", ".__globals__", ".__subclasses__"}
_IMPORTERS = ("__import__", "import_module")

# File, line, and the name as the assignment or the student has it.
ForbiddenUse = tuple[str, int, str]


def scan(
    program: References, forbidden: Collection[str], functions: dict[str, set[Unit]]
) -> dict[str, Any]:
    """Return fields of `replies.Analysis`. `functions` has what each graded function reaches."""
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
