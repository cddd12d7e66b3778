"""Loading an assignment's checks.py, and refusing what is declared wrongly."""

import inspect
import math
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

from hypothesis.strategies import SearchStrategy

from grader._assignments.modules import beside_given_files, handed_out, module_of
from grader._model.assignment import Assignment
from grader._support.errors import InputError, suggest, where_raised

from .declarations import Check, Class, Declared, Function, Program, Quality, Randomised
from .hypothesis_internals import prepare_hypothesis

MAX_RUNS = 1_000_000  # Of all of a check's inputs together.
_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def declared_functions(assignment: Assignment) -> dict[str, Declared]:
    prepare_hypothesis()
    try:
        with beside_given_files(assignment):
            functions = getattr(module_of(assignment, "checks"), "functions", None)
    except (Exception, SystemExit) as error:
        advice = "mend that line"
        if (
            isinstance(error, ModuleNotFoundError)
            and (assignment.folder / f"{error.name}.py").exists()
        ):
            advice = f"import it relatively: `from . import {error.name}`"
        raise InputError(f"{where_raised(error, assignment.folder)}; {advice}") from None
    if not _is_list_of(functions, (Function, Class, Program)):
        refuse(assignment, "", "define `functions = [Function(model, [Check(...), ...]), ...]`")
    assert functions is not None
    for function in functions:
        if isinstance(function, Program):
            _verify_program(assignment, function, is_alone=len(functions) == 1)
        else:
            _verify_function(assignment, function)
        _verify_checks(assignment, function)
    _refuse_repeats(assignment, "function", (function.name for function in functions))
    return {function.name: function for function in functions}


def refuse(assignment: Assignment, key: str, problem: str) -> NoReturn:
    raise InputError(f"{assignment.folder / 'checks.py'}: {key}{': ' * bool(key)}{problem}")


def parameters_of(function: Declared) -> tuple[str, ...]:
    """Name the parameters that a call gives: the positional ones without a default."""
    if isinstance(function, Class):
        return ("steps",)
    if isinstance(function, Program):
        return ("input",)
    parameters = inspect.signature(function.model).parameters.values()
    return tuple(p.name for p in parameters if p.kind in _POSITIONAL and p.default is p.empty)


def _verify_program(assignment: Assignment, program: Program, *, is_alone: bool) -> None:
    model = program.model
    if not is_alone:
        refuse(assignment, "", "a Program must be the only item of `functions`")
    if not isinstance(model, str | Path) or not (assignment.folder / model).is_file():
        refuse(assignment, "", f'{model!r:.60} is no file; name the model, like "solution.py"')
    if _is_list_of(program.checks, Check) and any(getattr(c, "family", 0) for c in program.checks):
        refuse(assignment, "", "steps are counted only in functions and classes; remove family")
    if handed_out(assignment) or assignment.given_files():
        refuse(assignment, "", "a Program gets no given code or files; put code in its starter")


def _verify_function(assignment: Assignment, function: Function | Class) -> None:
    name = getattr(function.model, "__name__", "")
    if not callable(function.model) or not name.isidentifier():
        refuse(assignment, "", f"{function.model!r} is no model; pass a function from solution.py")
    if isinstance(function, Class) and not isinstance(function.model, type):
        refuse(assignment, name, "it is not a class; declare it with Function")
    parameters, raises = parameters_of(function), function.raises
    if isinstance(function, Function) and function.in_place not in (None, *parameters):
        advice = suggest(str(function.in_place), parameters)
        refuse(assignment, name, f"in_place={function.in_place!r} is not a parameter; {advice}")
    several = raises if isinstance(function, Class) and isinstance(raises, tuple) else (raises,)
    if raises and not all(isinstance(e, type) and issubclass(e, BaseException) for e in several):
        refuse(assignment, name, "raises must be an exception class, such as ValueError")


def _verify_checks(assignment: Assignment, function: Declared) -> None:
    name, tolerance = function.name, function.tolerance
    if not (isinstance(tolerance, int | float) and 0 <= tolerance < math.inf):
        refuse(assignment, name, f"tolerance={tolerance!r} is not a number from 0 up")
    if not _is_list_of(function.checks, Check):
        refuse(assignment, name, "give it a list of one Check or more")
    _require_public(assignment, name, "judge", function.judge)
    _require_public(assignment, name, "invariant", getattr(function, "invariant", None))
    _refuse_repeats(assignment, "check", (f"{name}.{check.name}" for check in function.checks))
    for check in function.checks:
        key = f"{name}.{check.name}"
        if not str(check.name).isidentifier() or not isinstance(check.title, str):
            refuse(
                assignment,
                key,
                'start with a one-word name and a title: Check("small", "Solves small cases", ...)',
            )
        if isinstance(check, Quality | Randomised):
            _verify_measure(assignment, key, function, check)
        if not isinstance(check.draws, SearchStrategy | None):
            refuse(assignment, key, "draws is not a strategy; if it makes one, call it")
        for option, source in ("examples", check.examples), ("sweep", check.sweep):
            if isinstance(source, str | bytes) or not isinstance(source, Iterable):
                refuse(assignment, key, f"{option} must be a list of inputs, not {source!r:.60}")
        if check.generate is not None and not callable(check.generate):
            refuse(assignment, key, "generate must be a function that takes a Random")
        for option, value in ("count", check.count), ("seconds", check.seconds):
            if value is not None and not (isinstance(value, int | float) and value > 0):
                refuse(assignment, key, f"{option}={value!r} is not a number above 0")
        if isinstance(check.count, float):
            refuse(assignment, key, f"count={check.count!r} is not a whole number")


def _verify_measure(
    assignment: Assignment, key: str, function: Declared, check: Quality | Randomised
) -> None:
    if isinstance(function, Program) and isinstance(check, Randomised):
        refuse(assignment, key, "a Program cannot have a check of chance; use a Function")
    if not function.judge:
        refuse(assignment, key, "it has many right answers, so give the function a judge of them")
    if isinstance(check, Quality):
        _require_public(assignment, key, "value", check.value)
    else:
        _require_public(assignment, key, "judge", check.judge)
        if type(check.runs) is not int or not 0 < check.runs <= MAX_RUNS:
            refuse(assignment, key, f"runs={check.runs!r} is not a number from 1 to {MAX_RUNS:,}")


def _require_public(assignment: Assignment, key: str, role: str, function: object) -> None:
    if function and not is_public(assignment, function):
        problem = f"its {role} must be a top-level function of judges.py, which kits hold"
        refuse(assignment, key, f"{problem}; move it there")


def is_public(assignment: Assignment, judge: object) -> bool:
    if not (assignment.folder / "judges.py").is_file():
        return False
    return getattr(module_of(assignment, "judges"), getattr(judge, "__name__", ""), None) is judge


def _is_list_of(items: object, kind: type | tuple[type, ...]) -> bool:
    return (
        isinstance(items, list | tuple) and bool(items) and all(isinstance(i, kind) for i in items)
    )


def _refuse_repeats(assignment: Assignment, what: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            refuse(assignment, name, f"this {what} is declared {count} times; rename or remove one")
