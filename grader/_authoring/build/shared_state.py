"""Telling whether an assignment's checks can be built in any order."""

import gc
import sys
from collections.abc import Iterator
from random import Random
from types import FunctionType, ModuleType

from grader._assignments.modules import module_of
from grader._model.assignment import Assignment


def may_share_state(assignment: Assignment) -> bool:
    """Look in its modules for what one check's inputs could use up before another's."""
    checks = module_of(assignment, "checks")
    own = (m for name, m in sys.modules.items() if name.startswith(f"{checks.__package__}."))
    waiting = [v for module in own for k, v in vars(module).items() if not k.startswith("__")]
    seen: dict[int, object] = {}
    while waiting:
        if id(value := waiting.pop()) in seen:
            continue
        seen[id(value)] = value
        is_own_class = isinstance(value, type) and value.__module__ == checks.__name__
        if is_own_class or isinstance(value, Random | Iterator):
            return True
        if isinstance(value, FunctionType):
            waiting += value.__closure__, value.__defaults__, value.__kwdefaults__
        elif not isinstance(value, type | ModuleType):
            waiting += filter(gc.is_tracked, gc.get_referents(value))
    return False
