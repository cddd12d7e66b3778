"""What students must declare: as a model in Java does, or as a Python model's cases need."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any

from grader.provisional.kinds import (
    Assignment,
    Ref,
    StoredClass,
    StoredFunction,
    StoredPython,
    Thrown,
    decode,
    given_of,
    is_object,
    parts,
)
from grader.provisional.scripts import MAIN, NEW, action_of, starts_itself

from ...languages.tools import SYNTAX
from ..forbidden import is_given
from ..homes import Home
from ..names import camel, plain, spellings
from ..outline import Member
from ..value_types import boxed, type_for
from .model import home_of

Call = tuple[Sequence[Any], list[Any]]  # Arguments, and the result if there is one.


def model_home(assignment: Assignment, function: StoredPython) -> Home:
    home = home_of(assignment, function.name, is_class=isinstance(function, StoredClass))
    assert home  # Its declaration was verified.
    return home


def asked_of(home: Home, function: StoredPython) -> list[Member]:
    """List the model's public methods, and any other members that its checks use."""
    used, looked_at = (
        (function.methods, function.looks_at) if isinstance(function, StoredClass) else ((), ())
    )
    fields = [
        each
        for each in home.type.members or ()
        if {*map(plain, each.fields)} & {*map(plain, looked_at)}
    ]
    names = {plain(name) for method in used for name in spellings(function, method)}
    visible = [each for each in home.methods if not each.has("private") and each.name != "main"]
    if not any(each.has("public") for each in visible):
        return [*fields, *(visible or home.methods)]
    return [*fields, *(e for e in visible if e.has("public") or plain(e.name) in names)]


def signatures_of(assignment: Assignment, function: StoredPython) -> tuple[str, ...]:
    """A class's own comes first. There are none if Java could not be given its values."""
    if function.model_language:
        home = model_home(assignment, function)
        own = [home.type.header] if isinstance(function, StoredClass) else []
        if own and all(each.returns for each in home.methods):
            own.append(f"public {home.type.name}()")
        return (*own, *(each.header for each in asked_of(home, function)))
    given = given_of(assignment)
    cases = [case for check in function.checks for case in check.cases]
    calls = [
        (decode(case.args, given), [decode(case.answer, given)] if case.answer else [])
        for case in cases
    ]
    states = decode(function.usual_state, given) if isinstance(function, StoredClass) else []
    one_of_each = {type(part): part for part in parts([calls, states])}.values()
    if not all(_can_cross(assignment, part) for part in one_of_each):
        return ()
    if isinstance(function, StoredClass):
        return tuple(_of_class(function, calls, states))
    assert isinstance(function, StoredFunction)
    returns = "void" if function.in_place is not None else _result(calls)
    parameters = _parameters(function.parameters, calls)
    return (f"public static {returns} {camel(function.name)}({parameters})",)


def _can_cross(assignment: Assignment, value: object) -> bool:
    if isinstance(value, bytes | Enum):
        return False
    return not is_object(value) or is_given(type(value).__name__, assignment)


def _of_class(
    function: StoredClass, scripts: Sequence[Call], states: Sequence[Any]
) -> Iterator[str]:
    calls: dict[tuple[str, int], list[Call]] = {}
    items: list[Any] = []  # That its iterators give.
    for (steps,), (results,) in scripts:
        iterators = set[str]()
        if not starts_itself(steps):
            calls.setdefault((NEW, 0), [])
        for (name, *args), result in zip(steps, results, strict=True):
            kept_as, target, method = action_of(name)
            found = [] if type(result) is Thrown else [Ref(MAIN) if kept_as else result]
            if method == "__iter__":
                iterators.add(kept_as)
                items += [] if kept_as or not found else result
            if target in iterators:
                items += found
            else:
                calls.setdefault((method, len(args)), []).append((args, found))
    item, stubs = boxed(type_for(items, lists=True)), python_stubs(function.starter, function.name)
    is_iterable = ("__iter__", 0) in calls
    yield f"public class {function.name}" + (f" implements Iterable<{item}>" if is_iterable else "")
    for number, name in enumerate(function.looks_at):
        yield f"private {type_for([state[number] for state in states], lists=True)} {camel(name)}"
    for (method, count), its in sorted(calls.items(), key=lambda pair: pair[0][0] != NEW):
        names = [each.arg for each in stubs[method].args.args[1:]] if method in stubs else []
        names += [f"value{n + 1}" for n in range(len(names), count)]
        parameters = _parameters(names[:count], its, function.name)
        returns = f"Iterator<{item}>" if method == "__iter__" else _result(its, function.name)
        if method == NEW:
            yield f"public {function.name}({parameters})"
        elif method == "__eq__":
            yield "public boolean equals(Object other)"
        else:
            yield f"public {returns} {spellings(function, method)[0]}({parameters})"


def python_stubs(starter: str, name: str) -> dict[str, Any]:
    """Find a function or a class in a starter, and any methods that it has, by their names."""
    with suppress(SyntaxError):  # An author's may have gaps to fill in.
        own = (each for each in ast.parse(starter).body if getattr(each, "name", "") == name)
        nodes = (node for each in own for node in ast.walk(each))
        return {e.name: e for e in nodes if isinstance(e, ast.FunctionDef | ast.ClassDef)}
    return {}


def _result(calls: Sequence[Call], owner: str = "") -> str:
    results = [result for _, found in calls for result in found]
    return "void" if all(each is None for each in results) else _type(results, owner, lists=True)


def _parameters(names: Sequence[str], calls: Sequence[Call], owner: str = "") -> str:
    names = [f"{name}_" if name in SYNTAX.keywords else name for name in map(camel, names)]
    return ", ".join(
        f"{_type([args[n] for args, _ in calls], owner)} {name}" for n, name in enumerate(names)
    )


def _type(values: Sequence[Any], owner: str, *, lists: bool = False) -> str:
    """An object that a script keeps is taken to be of the class itself."""
    return owner if Ref in map(type, values) else type_for(values, lists=lists)
