"""Running a script on an author's model class, without the steps that it cannot take."""

import inspect
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

from grader._model.script import (
    MAIN,
    NEW,
    NoSuchMethod,
    NotKept,
    Objects,
    Step,
    action_of,
    starts_itself,
)
from grader._model.values.codec import NotPlain, encode
from grader._model.values.markers import Thrown
from grader._model.values.objects import Given
from grader._support.errors import where_raised

from .declarations import Class

_GIVE_IT = "move that class to given.py, so that the model and the students both import it"


class BadScript(Exception):
    """The script itself is written wrongly."""


class Ran(NamedTuple):
    results: list[str]  # Encoded.
    dropped: dict[int, BaseException]
    states: list[str]  # Encoded, after each step.


def raises_of(declared: Class) -> tuple[type[Exception], ...]:
    own = declared.raises if isinstance(declared.raises, tuple) else (declared.raises,)
    return (*filter(None, own), StopIteration)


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

    objects, ran, raises = (
        Objects(declared.model, is_property),
        Ran([], {}, []),
        raises_of(declared),
    )
    if not starts_itself(steps):
        try:
            objects.run([NEW])
        except TypeError as error:
            raise BadScript(f'{error}; start each script with ("__init__", ...)') from None
    for number, step in enumerate(steps):
        try:
            ran.results.append(encode(objects.run(step), lenient=True, given=given))
        except BadScript:
            raise
        except NotPlain as error:
            keep = f'keep it, as in "kept = {step[0]}"'
            raise BadScript(f"{step[0]} returns {error}; {keep}, or {_GIVE_IT}") from None
        except raises as error:
            name = next(each.__name__ for each in type(error).__mro__ if each in raises)
            ran.results.append(encode(Thrown(name)))
        except (Exception, NotKept, NoSuchMethod) as error:  # What was kept may be None.
            ran.dropped[number] = error
        if watch and MAIN in objects.kept:
            ran.states.append(_state(declared, objects.kept[MAIN], given))
    return ran


def why_dropped(error: BaseException, folder: Path) -> str:
    if isinstance(error, NotKept):
        return "it needs an object that no step has kept"
    if isinstance(error, NoSuchMethod):
        owner, name = error.args
        return f"{type(owner).__name__} has no method or attribute {name!r}"
    return where_raised(error, folder)


def _state(declared: Class, main: object, given: Given) -> str:
    names = looks_at(declared)
    for name in names:
        if not hasattr(main, name):
            raise BadScript(f"its invariant takes {name}, which is no attribute of the model")
    try:
        return encode([getattr(main, name) for name in names], lenient=True, given=given)
    except NotPlain as error:
        taken = ", ".join(names)
        raise BadScript(f"its invariant takes {taken}, and so gets {error}; {_GIVE_IT}") from None
