"""Checking the `forbidden` setting, as a misspelt entry would silently forbid nothing."""

import builtins
import sys
from collections.abc import Collection
from difflib import get_close_matches
from pkgutil import resolve_name


def fault_in_entry(entry: str, allowed_packages: Collection[str]) -> str:
    """Finish "forbidden names ENTRY, ...", or return nothing for a sound entry."""
    top, dot, _ = entry.partition(".")
    if not all(part.isidentifier() for part in entry.split(".")):
        return "which is not a name; write it like heapq, itertools.permutations or sorted"
    if top in allowed_packages or (not dot and top in sys.stdlib_module_names):
        return ""
    if top not in sys.stdlib_module_names and not hasattr(builtins, top):
        nearest = get_close_matches(top, [*dir(builtins), *sys.stdlib_module_names], 1, 0.8)
        advice = f"did you mean {nearest[0]!r}?" if nearest else "write a function as module.name"
        return f"which is no builtin, standard module or allowed package; {advice}"
    try:
        resolve_name(entry if top in sys.stdlib_module_names else f"builtins.{entry}")
    except (ImportError, AttributeError):
        return f"which {top} does not have; check its spelling"
    return ""
