"""Turning an author's input into a stored case, by asking the model."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from grader._model.assignment import Assignment
from grader._model.suite import StoredCase
from grader._model.values.codec import NotPlain, decode, encode
from grader._model.values.display import show_call
from grader._support.errors import InputError, where_raised

from .declarations import Function
from .validation import refuse

Progress = Callable[[str], None]  # Told of each step that runs the author's code.
BARE_ARGUMENT = "an input for one parameter is the argument itself: write [1], not ([1],)"
_PLAIN = "use None, bools, numbers, strings, bytes, lists, tuples, sets and dicts"


@dataclass(frozen=True)
class Answerer:
    assignment: Assignment
    function: Function
    parameters: tuple[str, ...]

    def encoded_args(self, key: str, given: Any, converted: set[type] | None = None) -> str:
        count = len(self.parameters)
        if count != 1 and not (isinstance(given, tuple | list) and len(given) == count):
            wanted = f"({', '.join(self.parameters)})"
            refuse(self.assignment, key, f"the input {given!r:.80} should be a tuple {wanted}")
        try:
            return encode([given] if count == 1 else list(given), converted=converted)
        except NotPlain as error:
            refuse(self.assignment, key, f"an input holds {error}, which cannot be sent; {_PLAIN}")

    def answered(self, key: str, case: StoredCase) -> StoredCase:
        function, args, values = self.function, case.args, decode(case.args)
        try:
            answer = self._answer(values)
            facts = (
                encode(function.facts(*decode(args)), lenient=True) if function.facts else "null"
            )
        except NotPlain as error:
            refuse(self.assignment, key, f"{self.call(args)} gives {error}; {_PLAIN}")
        except (Exception, SystemExit) as error:
            advice = "mend the model, leave that input out, or declare Function(raises=...)"
            if [type(value) is tuple and len(value) for value in values] == [1]:
                advice = BARE_ARGUMENT
            place = where_raised(error, self.assignment.folder)
            raise InputError(f"{place}, in {self.call(args)} for {key}; {advice}") from None
        if function.keeps_arguments:
            for name, now, before in zip(self.parameters, values, decode(args), strict=True):
                if name != function.in_place and encode(now, lenient=True) != encode(before):
                    problem = f"the model changes {name} in {self.call(args)}"
                    refuse(self.assignment, key, f"{problem}; copy it, or drop keeps_arguments")
        return replace(case, answer=answer, facts=facts)

    def call(self, args: str) -> str:
        return show_call(self.function.model.__name__, decode(args))[0][:300]

    def _answer(self, values: list[Any]) -> str:
        function = self.function
        try:
            answer = function.model(*values)
            if function.in_place:
                answer = values[self.parameters.index(function.in_place)]
            return encode(answer, lenient=True)
        except Exception as error:
            if isinstance(error, NotPlain) or not isinstance(error, function.raises or ()):
                raise
            return ""
