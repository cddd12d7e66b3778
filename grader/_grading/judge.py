"""Deciding whether one observation is right."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from grader._assignments.modules import given_of
from grader._model.assignment import Assignment
from grader._model.case import Case
from grader._model.result import Status
from grader._model.suite import StoredCase, StoredFunction
from grader._model.values.codec import NotPlain, decode, decode_untrusted
from grader._model.values.compare import Difference, difference, unordered_difference
from grader._model.values.objects import Given
from grader._model.values.shapes import Misshapen, normalise, unexpected
from grader._runtime.protocol import Observation

from .authors_judge import broken_rule
from .structure import misused_nodes


class Verdict(NamedTuple):
    """Which part of the contract an observation breaks."""

    status: Status
    part: Literal[
        "allowed",
        "returns",
        "raises",
        "answer",
        "arguments",
        "budget",
        "invariant",
        "quality",
        "chance",
    ]
    difference: Difference | None = None  # In the answer.
    argument: int = 0  # The one that was changed.


@dataclass(frozen=True)
class Judge:
    assignment: Assignment
    function: StoredFunction

    @cached_property
    def given(self) -> Given:
        return given_of(self.assignment)

    def verdict(self, case: StoredCase, seen: Observation) -> Verdict | None:
        function = self.function
        if seen.refusal:
            return Verdict(seen.refusal.status, "allowed")
        if seen.asked.rule:
            return Verdict("wrong", "answer", Difference(seen.asked.rule))
        if seen.asked.excess and seen.error:  # It was cut short.
            return Verdict("wrong", "budget", Difference(seen.asked.excess))
        if seen.error:
            if case.answer or function.raises not in seen.error.types:
                return Verdict(seen.error.status, "returns")
        elif not case.answer:
            return Verdict("wrong", "raises")
        elif seen.answer is None:
            return Verdict(
                "wrong", "answer", Difference(unexpected(seen.not_plain, function.shape))
            )
        elif found := self.fault_in(case, seen.answer):
            return Verdict("wrong", "answer", found)
        for index in range(len(function.parameters)) if function.keeps_arguments else ():
            if index in seen.arguments and index != function.in_place:
                return Verdict("wrong", "arguments", argument=index)
        return (
            Verdict("wrong", "budget", Difference(seen.asked.excess)) if seen.asked.excess else None
        )

    def fault_in(self, case: StoredCase, answer: str) -> Difference | None:
        if answer == case.answer:  # The model passed its own judge when the suite was built.
            return None
        try:
            found = self.fault_in_value(case, self.shaped(decode_untrusted(answer, self.given)))
        except NotPlain as error:
            return Difference(unexpected(str(error), self.function.shape))
        except Misshapen as error:
            return Difference(str(error), error.trail)
        if not found and (reuses := self.function.reuses_nodes) is not None:
            misuse = misused_nodes(case.args, case.answer, answer, reuses)
            return Difference(misuse) if misuse else None
        return found

    def fault_in_value(self, case: StoredCase, answer: Any) -> Difference | None:
        broken = self.broken_rule(case, answer)
        if self.function.judge and not self.function.one_answer:
            return broken
        found = self._difference(case, answer)
        return found._replace(message=broken.message) if found and broken else found

    def broken_rule(self, case: StoredCase, answer: Any) -> Difference | None:
        if not (name := self.function.judge):
            return None
        opened = self.opened(case)
        return broken_rule(
            self.assignment, name, (opened, answer), answer, [opened.args, opened.answer]
        )

    def _difference(self, case: StoredCase, answer: Any) -> Difference | None:
        function, expected = self.function, self.shaped(decode(case.answer, self.given))
        if function.any_order and {type(expected), type(answer)} <= {list, tuple, set, frozenset}:
            return unordered_difference(expected, answer, function.tolerance)
        return difference(expected, answer, function.tolerance)

    def shaped(self, value: object) -> Any:
        return normalise(value, self.function.shape, any_order=self.function.any_order)

    def shaped_or_none(self, answer: str | None) -> Any:
        try:
            return self.shaped(decode_untrusted(answer or "null", self.given))
        except (NotPlain, Misshapen):
            return None

    def opened(self, case: StoredCase) -> Case:
        answer = self.shaped(decode(case.answer, self.given)) if case.answer else None
        return Case(tuple(decode(case.args, self.given)), answer, decode(case.facts, self.given))
