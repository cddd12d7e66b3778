"""Running a script on an author's model class, without the steps that it cannot take."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

from grader._authoring.declarations import Class, as_tuple
from grader._model.script import NoSuchMethod, NotKept, ScriptRun, Step, action_of
from grader._model.values.codec import NotPlain, encode
from grader._model.values.objects import Given
from grader._support.errors import where_raised

_GIVE_IT = "move that class to given.py, so that the model and the students both import it"


class BadScript(BaseException):
    """The script itself is written wrongly. No step may take this for what the model raises."""


class Ran(NamedTuple):
    results: list[str]  # Encoded.
    dropped: dict[int, BaseException]
    states: list[str]  # Encoded, after each step.


def raises_of(declared: Class) -> tuple[type[Exception], ...]:
    return (*as_tuple(declared.raises), StopIteration)


def looks_at(declared: Class) -> tuple[str, ...]:
    return tuple(inspect.signature(declared.invariant).parameters) if declared.invariant else ()


def checked(script: Any) -> list[Step]:
    if isinstance(script, str) or not isinstance(script, Iterable):
        raise BadScript(
            f'the input {script!r:.60} should be a list of steps, such as [("push", 1)]'
        )
    steps = list(script)
    for step in steps:
        if not (isinstance(step, tuple | list) and step and isinstance(step[0], str)):
            raise BadScript(
                f'the step {step!r:.60} should be a tuple, such as ("push", 1) or ("pop",)'
            )
        if not all(name.isidentifier() for name in action_of(step[0]) if name):
            raise BadScript(
                f'{step[0]!r} should be like "push", "other.push" or "other = __init__"'
            )
    return [tuple(step) for step in steps]


def run(
    declared: Class,
    steps: Sequence[Step],
    given: Given,
    properties: set[str],
    *,
    watch: bool = False,
) -> Ran:
    """Go on past a step that fails, so that one run finds most of them. Adds to `properties`."""

    def is_property(owner: object, name: str) -> bool:
        if type(getattr(type(owner), name, None)) is FunctionType:
            if name in properties:  # A student's objects are told apart by the name alone.
                raise BadScript(f"steps both call {name} and read it as an attribute; rename one")
            return False  # The usual case, and a quick one.
        found = inspect.getattr_static(owner, name, print)
        if not (callable(found) or isinstance(found, classmethod)):
            properties.add(name)
        return name in properties

    ran, raises = Ran([], {}, []), raises_of(declared)
    encoded = partial(encode, lenient=True, given=given)
    try:
        script = ScriptRun(declared.model, steps, is_property)
    except TypeError as error:
        raise BadScript(f'{error}; start each script with ("__init__", ...)') from None
    for number, result in enumerate(
        script.results(encoded, raises.__contains__, declared.messages)
    ):
        if isinstance(result, NotPlain):
            name = steps[number][0]
            keep = f'keep it, as in "kept = {name}"'
            raise BadScript(f"{name} returns {result}; {keep}, or {_GIVE_IT}")
        if isinstance(result, str):
            ran.results.append(result)
        else:
            ran.dropped[number] = result
        if watch and (state := _state(script, looks_at(declared), encoded)):
            ran.states.append(state)
    return ran


def why_dropped(error: BaseException, folder: Path) -> str:
    if isinstance(error, NotKept):
        return "it needs an object that no step has kept"
    if isinstance(error, NoSuchMethod):
        owner, name = error.args
        return f"{type(owner).__name__} has no method or attribute {name!r}"
    return where_raised(error, folder)


def _state(script: ScriptRun, names: Sequence[str], encoded: Callable[[Any], str]) -> str | None:
    try:
        return script.state(names, encoded)
    except NoSuchMethod as error:
        _, name = error.args
        raise BadScript(f"its invariant takes {name}, which is no attribute of the model") from None
    except NotPlain as error:
        taken = ", ".join(names)
        raise BadScript(f"its invariant takes {taken}, and so gets {error}; {_GIVE_IT}") from None
