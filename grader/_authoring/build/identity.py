"""Telling whether an edit to checks.py has changed one function's declaration.

The declaration is pickled with the code and the globals of checks.py that it can reach. Other
files count whole, so only their values matter here, which checks.py may have changed.
"""

import ast
import hashlib
import io
import pickle
import sys
import threading
from collections.abc import Iterator, Sequence
from random import Random
from types import CodeType, FunctionType, ModuleType
from typing import Any

from grader._assignments.modules import module_of
from grader._authoring.declarations import Declared
from grader._authoring.syntax import read_source
from grader._model.assignment import Assignment

_LOCKS = type(threading.Lock()), type(threading.RLock())
_ANY_GLOBAL = {"globals", "eval", "exec", "__name__", "__globals__"}
_CODE_FIELDS = (
    *("co_name", "co_code", "co_consts", "co_names", "co_varnames", "co_freevars", "co_cellvars"),
    *("co_argcount", "co_posonlyargcount", "co_kwonlyargcount", "co_flags", "co_exceptiontable"),
)


def identities(assignment: Assignment, declared: Sequence[Declared]) -> dict[str, str]:
    """Return nothing where checks may share state, or hold something that cannot be followed."""
    checks = module_of(assignment, "checks")
    tree = ast.parse(read_source(assignment, assignment.folder / "checks.py"))
    siblings = {
        name: _values(vars(module))
        for name, module in sorted(sys.modules.items())
        if name.startswith(f"{checks.__package__}.") and module is not checks
    }
    effects = [ast.dump(statement) for statement in tree.body if not _only_binds(statement)]
    try:
        shared = _digest(checks, [siblings, effects])
        return {each.name: _digest(checks, [shared, each]) for each in declared}
    except Exception:  # Pickling may raise anything.
        return {}


def _only_binds(statement: ast.stmt) -> bool:
    """Any other statement may change something outside the assignment, for every function."""
    match statement:
        case ast.Assign(targets):
            return all(isinstance(target, ast.Name | ast.Tuple) for target in targets)
        case ast.Expr(value):
            return isinstance(value, ast.Constant)
    return isinstance(statement, ast.FunctionDef | ast.AnnAssign | ast.Import | ast.ImportFrom)


def _values(names: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in names.items() if not name.startswith("__")}


def _digest(checks: ModuleType, value: object) -> str:
    _Describer(checks, file := io.BytesIO()).dump(value)
    return hashlib.sha256(file.getvalue()).hexdigest()


class _Describer(pickle.Pickler):
    """What it writes is never loaded. It leaves out line numbers, which any edit moves."""

    def __init__(self, checks: ModuleType, file: io.BytesIO) -> None:
        super().__init__(file)
        self._checks = checks

    def reducer_override(self, value: Any) -> Any:
        parts = self._parts(value)
        return NotImplemented if parts is None else (list, (), None, iter(parts))

    def _parts(self, value: Any) -> list[Any] | None:
        is_own_class = isinstance(value, type) and value.__module__ == self._checks.__name__
        if is_own_class or value is self._checks or isinstance(value, Random | Iterator):
            raise pickle.PicklingError
        if isinstance(value, type):
            return None if value is list else [value.__module__, value.__qualname__]
        if isinstance(value, _LOCKS):  # Some strategies hold one.
            return []
        if isinstance(value, ModuleType):
            return [value.__name__]
        if isinstance(value, CodeType):
            return [getattr(value, field) for field in _CODE_FIELDS]
        if isinstance(value, FunctionType):
            return self._of_function(value)
        return [value.__wrapped__] if hasattr(type(value), "cache_clear") else None

    def _of_function(self, function: FunctionType) -> list[Any]:
        names = [function.__module__, function.__qualname__, function.__name__, function.__doc__]
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        parts = [*names, *cells, function.__defaults__, function.__kwdefaults__]
        if (known := function.__globals__) is not vars(self._checks):
            return parts
        used = {*_names_in(function.__code__)}
        reached = {k: v for k, v in _values(known).items() if k in used or used & _ANY_GLOBAL}
        own = [function.__code__, function.__annotations__, vars(function)]
        return [*parts, *own, sorted(reached.items())]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
