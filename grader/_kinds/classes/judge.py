"""Judging a script: each step's result, and the structure after it."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from grader._grading.judge import Judge, Verdict, broken_rule
from grader._model.case import Case
from grader._model.script import action_of
from grader._model.suite import StoredCase, StoredClass
from grader._model.values.codec import NOT_PLAIN, NotPlain, decode, decode_untrusted
from grader._model.values.compare import Difference, as_returned, difference, misshapen, unexpected
from grader._model.values.display import show_briefly
from grader._model.values.objects import Thrown
from grader._model.values.shapes import ANY, Misshapen, Shape, normalise
from grader._runtime.protocol import Observation
from grader._support.translation import phrase, tr

_UNRAISED = phrase("returned {student}, but should have raised {name}")


@dataclass(frozen=True)
class ScriptJudge(Judge):
    """An answer is a list of results, and a difference's trail starts with the number of a step."""

    function: StoredClass
    _sound_states: set[str] = field(default_factory=set)

    def verdict(self, case: StoredCase, seen: Observation) -> Verdict | None:
        verdict = super().verdict(case, seen)
        if seen.so_far and not seen.refusal and (found := self._fault_before(case, seen.so_far[1])):
            verdict = Verdict("wrong", "answer", found)  # Which the later failure may come from.
        step = failing_step(verdict, seen) if verdict else None
        for number, state in seen.states:
            if (step is None or number < step) and (broken := self.broken_invariant(case, state)):
                return Verdict("wrong", "invariant", broken._replace(trail=(number,)))
        return verdict

    def verdict_on_call(self, case: StoredCase, seen: Observation) -> Verdict | None:
        """A result that is not plain data is compared with its own step's, not with the list."""
        if not (seen.not_plain and seen.so_far):
            return super().verdict_on_call(case, seen)
        (steps,), expected = decode(case.args, self.given), decode(case.answer, self.given)
        number = min(seen.so_far[0], len(steps) - 1)
        model = expected[number]
        if type(model) is Thrown:
            found = Difference(tr(_UNRAISED, student=seen.not_plain, name=model.name))
        elif self.function.judge:  # Other results than the model's may be right.
            found = unexpected(seen.not_plain, self._shape_of(steps[number][0]))
        else:
            found = Difference(found=seen.not_plain, wanted=show_briefly(model))
        return Verdict("wrong", "answer", found)

    @cached_property
    def _usual_state(self) -> Any:
        return decode(self.function.usual_state, self.given)

    def broken_invariant(self, case: StoredCase, state: str) -> Difference | None:
        if state in self._sound_states:
            return None
        try:
            values = decode_untrusted(state, self.given)
            if type(values) is not list or len(values) != len(self.function.looks_at):
                raise NotPlain(NOT_PLAIN)
        except NotPlain as error:
            return Difference(tr("holds {error}", error=error))
        known = self._usual_state
        broken = broken_rule(self.assignment, self.function.invariant, tuple(values), values, known)
        if not broken and len(state) < 2_000:
            self._sound_states.add(state)
        return broken

    def _fault_before(self, case: StoredCase, results: str) -> Difference | None:
        with suppress(NotPlain, Misshapen):
            return self._first_fault(case, self.shaped(decode_untrusted(results, self.given)))
        return None

    def fault_in_value(self, case: StoredCase, answer: Any) -> Difference | None:
        if len(answer) != len(decode(case.answer)):
            return Difference(tr("returned something that is not plain data"), (0,))
        return self._first_fault(case, answer)

    def _first_fault(self, case: StoredCase, answer: list[Any]) -> Difference | None:
        (steps,), expected = decode(case.args, self.given), decode(case.answer, self.given)
        wanted, got, found = [], [], None
        for number, (step, model, student) in enumerate(zip(steps, expected, answer, strict=False)):
            model, student, found = self._compared(step[0], model, student)
            if found:
                found = found._replace(trail=(number, *found.trail))
                break
            wanted.append(model)
            got.append(student)
        return (self._judged(steps, wanted, got) if self.function.judge else None) or found

    def _shape_of(self, step: str) -> Shape:
        action = action_of(step)
        return ANY if action.kept_as else self.function.methods.get(action.method, ANY)

    def _compared(self, name: str, model: Any, student: Any) -> tuple[Any, Any, Difference | None]:
        """Return both results as a judge gets them, and any difference that needs no judge."""
        if model == student and type(model) is type(student) in (int, type(None)):
            return model, student, None
        if type(model) is Thrown or type(student) is Thrown:
            return None, None, None if model == student else _misthrown(model, student)
        shape, returned = self._shape_of(name), student
        with suppress(Misshapen):  # A shape that was learnt from examples may be too narrow.
            model = normalise(model, shape)
            try:
                student = normalise(student, shape)
            except Misshapen as error:
                return model, student, misshapen(error)
        found = None if self.function.judge else difference(model, student, self.function.tolerance)
        return model, student, found and as_returned(found, returned)

    def _judged(self, steps: list[Any], wanted: list[Any], got: list[Any]) -> Difference | None:
        """Any start of a script is a script, so the shortest that is refused names the step."""

        def refusal(length: int) -> Difference | None:
            case, answer = Case((steps[:length],), wanted[:length]), got[:length]
            known = [steps[:length], case.answer]
            return broken_rule(
                self.assignment, self.function.judge or "", (case, answer), answer, known
            )

        if not got or not (found := refusal(len(got))):
            return None
        last = bisect_left(range(1, len(got)), True, key=lambda length: bool(refusal(length)))
        return (refusal(last + 1) or found)._replace(trail=(last,))

    def broken_rule(self, case: StoredCase, answer: Any) -> Difference | None:
        return self.fault_in_value(case, answer)


def failing_step(verdict: Verdict, seen: Observation) -> int | None:
    """None where it is not known, as after a timeout."""
    trail = verdict.difference.trail if verdict.difference else ()
    return trail[0] if trail else seen.so_far[0] if seen.so_far else None


def _misthrown(model: Any, student: Any) -> Difference:
    if type(student) is not Thrown:
        rule = tr(_UNRAISED, student=show_briefly(student), name=model.name)
    elif type(model) is not Thrown:
        sentence = phrase("raised {name}, but should have returned {model}")
        rule = tr(sentence, name=student.name[:100], model=show_briefly(model))
    else:
        sentence = phrase("raised {name}, but should have raised {other}")
        rule = tr(sentence, name=student.name[:100], other=model.name)
    return Difference(rule, is_none=student is None)
