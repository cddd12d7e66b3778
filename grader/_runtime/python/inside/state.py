"""Telling whether a worker is as good as a new one, which saves starting another."""

import sys
from collections.abc import Mapping
from types import FunctionType, ModuleType
from typing import Any

_CONSTANTS = (type(None), bool, int, float, complex, str, bytes, range)
_SET_BY_PYTHON = {"__builtins__", "__loader__", "__spec__", "__annotations__"}


def has_kept_nothing(module: ModuleType, loaded: Mapping[str, Any]) -> bool:
    """Each global must be the object that it was on loading, and one that cannot change."""
    names = vars(module)
    return names.keys() == loaded.keys() and all(
        value is loaded[name] and (name in _SET_BY_PYTHON or _is_fixed(name, value))
        for name, value in names.items()
    )


def _is_fixed(name: str, value: Any) -> bool:
    if type(value) in (tuple, frozenset):
        return all(_is_fixed("", item) for item in value)
    if type(value) in _CONSTANTS or _is_standard(name, value):
        return True
    if type(value) is not FunctionType or value.__closure__ or vars(value):
        return False
    return _is_fixed("", (*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()))


def _is_standard(name: str, value: Any) -> bool:
    if type(value) is ModuleType:
        return value.__name__.partition(".")[0] in sys.stdlib_module_names
    home = getattr(value, "__module__", "")
    is_its_own = getattr(sys.modules.get(home), name, None) is value
    return home in sys.stdlib_module_names and is_its_own
