"""Gathering a check's inputs from its sources, and noticing those that may not be as meant."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any

from grader._authoring.answering import BARE_ARGUMENT, Answerer
from grader._authoring.declarations import Check
from grader._authoring.exploring import explore, seed_for
from grader._authoring.hypothesis_internals import current_choices
from grader._authoring.validation import refuse
from grader._model.suite import StoredCase
from grader._model.values.codec import NotPlain, decode, encode
from grader._support.errors import InputError, where_raised

MAX_CASES = 200_000  # In one check.


class Inputs:
    """Serves one build. `warnings` grows as it goes."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._spent: dict[int, tuple[Iterable[Any], list[str]]] = {}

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
            return (("", given) for given in self._repeatable(answerer, key, source))

        try:
            for given in self._repeatable(answerer, key, check.sweep) if fixed else ():
                add(given, swept=True)
            for label, given in items(check.examples if fixed else ()):
                add(given, label=label)
            if check.draws is not None:
                explore(check, seed_for(key, seed), lambda g: add(g, choices=current_choices()))
            if check.generate:
                for label, given in items(check.generate(Random(seed_for(key, seed)))):
                    add(given, label=label)
        except InputError:
            raise
        except Exception as error:
            place = where_raised(error, answerer.assignment.folder)
            raise InputError(
                f"{place}, while making the inputs of {key}; mend its source of inputs"
            ) from None
        self.warnings += sorted(_conversion(key, kind) for kind in converted)
        return inputs

    def _repeatable(self, answerer: Answerer, key: str, source: Iterable[Any]) -> Iterator[Any]:
        """A generator runs once, so what it gave is kept for any other check that shares it."""
        if not isinstance(source, Iterator):
            yield from source
        elif id(source) in self._spent:
            yield from (decode(text, answerer.given) for text in self._spent[id(source)][1])
        else:
            _, kept = self._spent[id(source)] = source, []
            for given in source:
                with suppress(NotPlain):  # The caller refuses it.
                    kept.append(
                        encode(given, given=answerer.given)
                    )  # Now, as the generator may go on to change it.
                yield given
            if not kept:
                refuse(
                    answerer.assignment, key, "its generator is empty, or used up; make it a list"
                )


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
