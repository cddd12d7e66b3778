"""Checking the `forbidden` setting, as a misspelt entry would silently forbid nothing."""

import builtins
import sys
from collections.abc import Collection
from pkgutil import resolve_name

from ._errors import suggest


def fault_in_entry(entry: str, allowed_packages: Collection[str]) -> str:
    """Finish "forbidden names ENTRY, ...", or return nothing for a sound entry."""
    top, dot, _ = entry.partition(".")
    if not all(part.isidentifier() for part in entry.split(".")):
        return "which is not a name; write it like heapq, itertools.permutations or sorted"
    if top in allowed_packages or (not dot and top in sys.stdlib_module_names):
        return ""
    if top not in sys.stdlib_module_names and not hasattr(builtins, top):
        advice = suggest(top, [*dir(builtins), *sys.stdlib_module_names])
        advice = advice if advice.endswith("?") else "give a function with its module"
        return f"which is no builtin, standard module or allowed package; {advice}"
    try:
        resolve_name(entry if top in sys.stdlib_module_names else f"builtins.{entry}")
    except (ImportError, AttributeError):
        return f"which {top} does not have; check its spelling"
    return ""
