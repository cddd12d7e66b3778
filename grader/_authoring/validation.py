"""Loading an assignment's checks.py, and refusing what is declared wrongly."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from hypothesis.strategies import SearchStrategy

from grader._assignments.limits import STEP_SECONDS, limited
from grader._assignments.modules import beside_given_files, module_of
from grader._model.assignment import Assignment
from grader._plugins.kinds import kind_named, task_kinds
from grader._support.errors import InputError, suggest, where_raised

from .answering import answerer_for, refuse, require_public
from .declarations import Check, Declaration, Efficiency, Quality, Randomised
from .hypothesis_internals import prepare_hypothesis

MAX_RUNS = 1_000_000  # Of all of a check's inputs together.
_BY_LANGUAGE = ("title", "seconds", "examples", "sweep", "draws", "count", "generate")


def declared_functions(assignment: Assignment) -> dict[str, Declaration]:
    if assignment.kinds and not (assignment.folder / "checks.py").is_file():
        return {}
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
    if not _is_list_of(functions, Declaration):
        refuse(assignment, "", "define `functions = [Function(model, [Check(...), ...]), ...]`")
    assert functions is not None
    if len({kind_named(function.kind).runtime for function in functions}) > 1:
        kinds = " and a ".join(dict.fromkeys(type(each).__name__ for each in functions))
        refuse(assignment, "", f"a {kinds} cannot be in one assignment; give each its own")
    for function in functions:
        if not _is_list_of(function.checks, Check):
            name = getattr(function.model, "__name__", "")
            refuse(assignment, name, "give it a list of one Check or more")
        answerer = answerer_for(assignment, function)
        if answerer.runs_outside and assignment.kinds:
            problem = f"a {type(function).__name__} cannot be graded with {assignment.kinds[0]}"
            refuse(assignment, "", f"{problem}; move those to an assignment of their own")
        answerer.verify()
        _verify_checks(assignment, function)
    _refuse_repeats(assignment, "function", (function.name for function in functions))
    return {function.name: function for function in functions}


def _verify_checks(assignment: Assignment, function: Declaration) -> None:
    name, tolerance = function.name, getattr(function, "tolerance", 0)
    if not (isinstance(tolerance, int | float) and 0 <= tolerance < math.inf):
        refuse(assignment, name, f"tolerance={tolerance!r} is not a number from 0 up")
    require_public(assignment, name, "judge", function.judge)
    _refuse_repeats(assignment, "check", (f"{name}.{check.name}" for check in function.checks))
    variants = [
        each for check in function.checks for each in _variants(assignment, function, check)
    ]
    for check in (*function.checks, *variants):
        key = f"{name}.{check.name}"
        if not str(check.name).isidentifier() or not isinstance(check.title, str):
            refuse(
                assignment,
                key,
                'start with a one-word name and a title: Check("small", "Solves small cases", ...)',
            )
        if isinstance(check, Quality | Randomised):
            _verify_measure(assignment, key, function, check)
        if isinstance(check, Efficiency):
            _verify_explanations(assignment, key, check)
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


def _variants(assignment: Assignment, function: Declaration, check: Check) -> list[Check]:
    key, given = f"{function.name}.{check.name}", check.languages
    if not (isinstance(given, Mapping) and all(isinstance(c, Mapping) for c in given.values())):
        refuse(assignment, key, 'write languages like {"java": {"seconds": 1}}')
    offered = [k.language for k in task_kinds().values() if k.name == function.kind and k.language]
    for language, changes in given.items():
        if language not in offered:
            problem = f"a {function.kind} cannot have checks of its own for {language!r}"
            refuse(assignment, key, f"{problem}; {suggest(language, offered)}")
        for option in (option for option in changes if option not in _BY_LANGUAGE):
            problem = f"{option!r} cannot be changed for a language"
            refuse(assignment, key, f"{problem}; {suggest(option, _BY_LANGUAGE)}")
    return [*map(check.in_language, given)]


def _verify_measure(
    assignment: Assignment, key: str, function: Declaration, check: Quality | Randomised
) -> None:
    if not function.judge:
        refuse(assignment, key, "it has many right answers, so give the function a judge of them")
    if isinstance(check, Quality):
        require_public(assignment, key, "value", check.value)
    else:
        require_public(assignment, key, "judge", check.judge)
        if type(check.runs) is not int or not 0 < check.runs <= MAX_RUNS:
            refuse(assignment, key, f"runs={check.runs!r} is not a number from 1 to {MAX_RUNS:,}")


def _verify_explanations(assignment: Assignment, key: str, check: Efficiency) -> None:
    for option, text in ("advice", check.advice), ("size_is", check.size_is):
        if not isinstance(text, str):
            refuse(assignment, key, f"{option} must be text, not {text!r:.60}")
    if check.size_is and not check.family:
        refuse(assignment, key, "size_is describes a family; add one, or remove it")
    match check.dead_end:
        case (_, judge) if callable(judge):
            require_public(assignment, key, "judge of dead ends", judge)
        case other if other is not None:
            refuse(assignment, key, "dead_end must be a pair: a small input, and a judge")


def _is_list_of(items: object, kind: type) -> bool:
    return (
        isinstance(items, list | tuple) and bool(items) and all(isinstance(i, kind) for i in items)
    )


def _refuse_repeats(assignment: Assignment, what: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            refuse(assignment, name, f"this {what} is declared {count} times; rename or remove one")


def declared_in_time(assignment: Assignment) -> dict[str, Declaration]:
    """Read them outside a build, where nothing else would stop an import that never ends."""
    with limited(assignment, "importing checks.py", STEP_SECONDS):
        return declared_functions(assignment)
