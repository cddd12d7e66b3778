"""Explaining a call that fails."""

from contextlib import suppress
from typing import Any

from grader._feedback.feedback import Feedback
from grader._feedback.fingerprints import recognise
from grader._grading.cases import CaseRunner, Failure
from grader._model.result import Diagnosis, Figure
from grader._model.suite import StoredFunction
from grader._model.values.display import Field, Shown, Trail, show_answer
from grader._model.values.objects import Thrown, is_object
from grader._support.translation import tr

from . import habits
from .judge import FunctionJudge


class FunctionFeedback(Feedback):
    judge: FunctionJudge
    function: StoredFunction

    def __init__(self, runner: CaseRunner) -> None:
        super().__init__(runner)
        self._hints: dict[bool, Diagnosis | None] = {}

    def answers(self, failure: Failure) -> tuple[Shown, Shown]:
        expected, got = super().answers(failure)
        thrown = Shown(repr(Thrown(self.judge.raised_in(failure.case))))
        return expected if failure.case.answer else thrown, got

    @property
    def has_many_answers(self) -> bool:
        function = self.function
        return function.any_order or bool(function.judge and not function.one_answer)

    def message(self, failure: Failure) -> str:
        function, verdict, error = self.function, failure.verdict, failure.seen.error
        if verdict.part == "returns" and error and error.is_ordinary and not failure.case.answer:
            return tr(
                "{reason}, but should have raised {raises}",
                reason=error.reason,
                raises=self.judge.raised_in(failure.case),
            )
        if verdict.part == "raises":
            return tr(
                "returned, but should have raised {raises}",
                raises=self.judge.raised_in(failure.case),
            )
        if verdict.part == "arguments":
            name = function.parameters[verdict.argument]
            return tr("changed its argument {name}, which it must leave alone", name=name)
        if function.in_place is not None and verdict.difference and verdict.difference.found:
            return tr(
                "after the call, {name} holds {found}, expected {wanted}",
                name=function.parameters[function.in_place],
                found=verdict.difference.found,
                wanted=verdict.difference.wanted,
            )
        return super().message(failure)

    def hint(self, failure: Failure) -> Diagnosis | None:
        silent = habits.says_nothing(self.judge, failure.seen)
        if silent not in self._hints:  # The probes do not run again for each check.
            self._hints[silent] = self._diagnosis(silent=silent)
        hint, shown = self._hints[silent], [(failure.case, failure.seen)]
        return habits.counts_from_one(self.judge, shown) if hint == habits.FROM_ONE else hint

    def _diagnosis(self, *, silent: bool) -> Diagnosis | None:
        """`silent` says that the failure which is shown gave no answer."""
        judge, habit = self.judge, None
        answered = self.probed("watch" if silent else "probe")
        if not silent and habits.mostly_silent(judge, answered):
            answered = self.probed("watch")
        if habits.mostly_silent(judge, answered):
            habit = habits.answer_went_elsewhere(judge, answered)
        if habit and silent:
            return habit
        if habit:  # A second defect is what failed here.
            answered = habits.as_if_returned(judge, answered)
        marks = [self.mark(case, seen) for case, seen in answered]
        failed = [pair for pair, wrong in zip(answered, marks, strict=True) if wrong]
        return recognise(marks, self.function) or habits.counts_from_one(judge, failed)

    def essence(self, answer: Any) -> object:
        is_unordered = self.function.any_order and isinstance(answer, list | tuple)
        return sorted(map(show_answer, answer)) if is_unordered else answer

    def objects(self, failure: Failure, answer: Any) -> Figure | None:
        from grader.figures import side_by_side  # Only some kits have these.
        from grader.figures._objects import objects

        case, wrong = self.judge.opened(failure.case), _last_object(answer, failure.trail)
        is_only_answer = not self.function.judge or self.function.one_answer
        return side_by_side(
            *map(objects, case.args, self.function.parameters),
            objects(case.answer, tr("Expected") if is_only_answer else tr("A right answer")),
            objects(answer, tr("Yours"), wrong),
            caption=tr("The first difference is at the boxed node.") if wrong is not None else "",
        )


def _last_object(value: Any, trail: Trail) -> object:
    found = None
    with suppress(LookupError, TypeError, AttributeError):
        for step in trail:
            found = value if is_object(value) else found
            value = getattr(value, step.name) if type(step) is Field else value[step]
    return found
