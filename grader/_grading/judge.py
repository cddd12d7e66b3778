"""Deciding whether one observation is right."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from grader._assignments.modules import given_of
from grader._model.assignment import Assignment
from grader._model.case import Case
from grader._model.result import Status
from grader._model.suite import StoredCase, StoredTask
from grader._model.values.codec import NotPlain, decode, decode_untrusted
from grader._model.values.compare import Difference, difference, misshapen, unexpected
from grader._model.values.objects import Given
from grader._model.values.shapes import Misshapen, normalise
from grader._plugins.kinds import part_of
from grader._runtime.protocol import Observation

from .authors_judge import broken_rule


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
    """An answer must have its shape, and then satisfy the author's judge or equal the model's."""

    assignment: Assignment
    function: StoredTask

    @cached_property
    def given(self) -> Given:
        return given_of(self.assignment)

    def verdict(self, case: StoredCase, seen: Observation) -> Verdict | None:
        if seen.refusal:
            return Verdict(seen.refusal.status, "allowed")
        if seen.asked.rule:
            return Verdict("wrong", "answer", Difference(seen.asked.rule))
        if not seen.asked.excess:
            return self.verdict_on_call(case, seen)
        over_budget = Verdict("wrong", "budget", Difference(seen.asked.excess))
        was_cut_short = seen.error is not None
        return over_budget if was_cut_short else self.verdict_on_call(case, seen) or over_budget

    def verdict_on_call(self, case: StoredCase, seen: Observation) -> Verdict | None:
        if seen.error:
            return Verdict(seen.error.status, "returns")
        if seen.answer is None:
            return Verdict("wrong", "answer", unexpected(seen.not_plain, self.function.shape))
        found = self.fault_in(case, seen.answer)
        return Verdict("wrong", "answer", found) if found else None

    def fault_in(self, case: StoredCase, answer: str) -> Difference | None:
        if answer == case.answer:  # The model passed its own judge when the suite was built.
            return None
        try:
            return self.fault_in_value(case, self.shaped(decode_untrusted(answer, self.given)))
        except NotPlain as error:
            return unexpected(str(error), self.function.shape)
        except Misshapen as error:
            return misshapen(error)

    def fault_in_value(self, case: StoredCase, answer: Any) -> Difference | None:
        if self.function.judge:
            return self.broken_rule(case, answer)
        return difference(self.opened(case).answer, answer, tolerance=0)

    def broken_rule(self, case: StoredCase, answer: Any) -> Difference | None:
        if not (name := self.function.judge):
            return None
        opened = self.opened(case)
        known = [opened.args, opened.answer]
        return broken_rule(self.assignment, name, (opened, answer), answer, known)

    def shaped(self, value: object) -> Any:
        return normalise(value, self.function.shape)

    def shaped_or_none(self, answer: str | None) -> Any:
        try:
            return self.shaped(decode_untrusted(answer or "null", self.given))
        except (NotPlain, Misshapen):
            return None

    def opened(self, case: StoredCase) -> Case:
        answer = self.shaped(decode(case.answer, self.given)) if case.answer else None
        return Case(tuple(decode(case.args, self.given)), answer, decode(case.facts, self.given))


def judge_for(assignment: Assignment, function: StoredTask) -> Judge:
    judge: type[Judge] = part_of(function.kind, "judge")
    return judge(assignment, function)
