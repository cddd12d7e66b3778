"""Gathering a check's inputs from its sources, and noticing those that may not be as meant."""

import gc
import pickle
import sys
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from random import Random
from types import FunctionType, ModuleType
from typing import Any

from grader._assignments.modules import module_of
from grader._authoring.answering import BARE_ARGUMENT, Answerer, refuse
from grader._authoring.declarations import Check
from grader._authoring.exploring import explore, seed_for
from grader._authoring.hypothesis_internals import current_choices
from grader._model.assignment import Assignment
from grader._model.suite import StoredCase
from grader._model.values.codec import decode
from grader._support.errors import InputError, where_raised

MAX_CASES = 200_000  # In one check.


class Inputs:
    """Serves one process of a build. `warnings` grows as it goes, by check."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self.warnings: dict[str, list[str]] = defaultdict(list)
        self._spent: dict[int, tuple[Iterator[Any], list[Any]]] = {}

    def of(self, answerer: Answerer, check: Check, seed: int, *, fixed: bool) -> list[StoredCase]:
        """List cases that have no answer yet, with those that need no seed if `fixed`."""
        key = f"{answerer.function.name}.{check.name}"
        inputs: list[StoredCase] = []
        converted: set[type] = set()

        def add(given: Any, **origin: Any) -> None:
            if len(inputs) >= MAX_CASES:
                refuse(answerer.assignment, key, f"it has over {MAX_CASES:,} inputs; sweep less")
            inputs.append(StoredCase(answerer.encoded_args(key, given, converted), "", **origin))

        def items(source: Iterable[Any]) -> Iterator[tuple[str, Any]]:
            if isinstance(source, Mapping):
                return ((str(label), given) for label, given in source.items())
            return (("", given) for given in self.listed(key, source))

        with self._blaming_the_source(key):
            for given in check.sweep if fixed else ():
                add(given, swept=True)
            for label, given in items(check.examples if fixed else ()):
                add(given, label=label)
            if check.draws is not None:
                explore(check, seed_for(key, seed), lambda g: add(g, choices=current_choices()))
            if check.generate:
                for label, given in items(check.generate(Random(seed_for(key, seed)))):
                    add(given, label=label)
        self.warnings[key] += sorted(_conversion(key, kind) for kind in converted)
        return inputs

    def listed(self, key: str, source: Iterable[Any]) -> Iterable[Any]:
        """A generator runs once, so what it gave is kept for any other check that shares it."""
        if not isinstance(source, Iterator):
            return source
        if id(source) not in self._spent:
            with self._blaming_the_source(key):
                self._spent[id(source)] = source, [*map(_copy, islice(source, MAX_CASES + 1))]
        if not (kept := self._spent[id(source)][1]):
            refuse(self._assignment, key, "its generator is empty, or used up; make it a list")
        return kept

    def may_share_state(self, checks: Iterable[Check]) -> bool:
        """Look in its modules for what one check's inputs could use up before another's."""
        main = module_of(self._assignment, "checks")
        own = (m for name, m in sys.modules.items() if name.startswith(f"{main.__package__}."))
        waiting = [v for module in own for k, v in vars(module).items() if not k.startswith("__")]
        # Inputs that are listed by now can no longer change, and may be very many.
        seen = {*self._spent, *(id(s) for c in checks for s in (c.sweep, c.examples))}
        while waiting:
            if id(value := waiting.pop()) in seen:
                continue
            seen.add(id(value))
            is_own_class = isinstance(value, type) and value.__module__ == main.__name__
            if is_own_class or isinstance(value, Random | Iterator):
                return True
            if isinstance(value, FunctionType):
                waiting += value.__closure__, value.__defaults__, value.__kwdefaults__
            elif not isinstance(value, type | ModuleType):
                waiting += filter(gc.is_tracked, gc.get_referents(value))
        return False

    @contextmanager
    def _blaming_the_source(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            place = where_raised(error, self._assignment.folder)
            raise InputError(
                f"{place}, while making the inputs of {key}; mend its source of inputs"
            ) from None


def _copy(given: Any) -> Any:
    """Its generator may go on to change it. A script may itself be a generator."""
    given = [*given] if isinstance(given, Generator) else given
    with suppress(Exception):  # Then nor can it be sent, which is said later.
        return pickle.loads(pickle.dumps(given))  # Many times quicker than deepcopy.
    return given


def _conversion(key: str, kind: type) -> str:
    base = kind.__mro__[1:-1]
    plain = next(each.__name__ for each in base if each.__module__ == "builtins")
    return (
        f"{key}: an input holds a {kind.__name__}, which students and the model get as a plain "
        f"{plain}; write {plain}(...) if that is meant"
    )


def wrapped_arguments(answerer: Answerer, cases: Iterable[StoredCase]) -> list[str]:
    """Warn of `examples=[([],)]`, unless tuples of other lengths show that tuples are meant."""
    tuples = (case.args for case in cases if case.args.startswith('[{"t":'))
    if len(answerer.parameters) == 1 and {len(decode(args)[0]) for args in tuples} == {1}:
        return [f"{answerer.function.name} is given a tuple of one item; {BARE_ARGUMENT}"]
    return []
