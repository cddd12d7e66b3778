"""What a kind of task says about a failure: the case written out, a message and a hint."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar, get_args

from msgspec.structs import replace

from grader._assignments.limits import limited
from grader._assignments.modules import module_of
from grader._assignments.oracle_code import lines_for_oracles
from grader._grading.cases import CaseRunner, Failure
from grader._grading.judge import Verdict
from grader._model.result import Cause, Counterexample, Diagnosis, Figure
from grader._model.suite import StoredCase
from grader._model.values.codec import NOT_PLAIN, NotPlain, decode, decode_untrusted
from grader._model.values.display import (
    Notation,
    Shown,
    show_answer,
    show_around,
    show_call,
    written_in,
)
from grader._plugins.kinds import part_of
from grader._runtime.protocol import Observation, Purpose
from grader._support.errors import GraderFault, where_raised
from grader._support.translation import ENGLISH, phrase, speaking, tr, tr_n

from .fingerprints import PROBE_SECONDS, hashed, recognise

Answer = Callable[[str], StoredCase | None]  # Asks the model about other arguments.
Answered = Sequence[tuple[StoredCase, Observation]]

KEPT_STATE = Diagnosis(
    "kept_state",
    phrase(
        "State is kept between calls. Look for a global that is never reset, a cache, or a "
        "default argument such as memo={} or result=[], which Python creates once and reuses."
    ),
)
_MAX_MESSAGE, _MAX_DRAWN = 600, 50_000  # Characters, the latter of a case's arguments.
_MAX_EARLIER_CASES = 30

_CAUSES: dict[str, Cause] = {
    "allowed": "forbidden",
    "returns": "no_answer",
    "raises": "no_exception",
    **{part: part for part in get_args(Cause)},
}


class Feedback:
    """Serves one function of one submission. By default, a case is written as a call."""

    late: ClassVar[str] = phrase("{reason} on this call")

    def __init__(self, runner: CaseRunner) -> None:
        self.runner, self.judge, self.function = runner, runner.judge, runner.function

    def counterexample(self, failure: Failure, earlier: Sequence[StoredCase]) -> Counterexample:
        """`earlier` holds the cases that must run first, for this one to fail."""
        seen = failure.seen
        calls = [self.written(case, None) for case in earlier[-_MAX_EARLIER_CASES:]]
        calls.append(self.written(failure.case, failure))
        oracles = lines_for_oracles(self.judge.assignment, failure.case.args)
        expected, got = self.answers(failure)
        spans = (expected.span, got.span) if expected.span and got.span else ()
        return Counterexample(
            call="\n".join([*oracles, *self.function.preamble(), *(call for call, _ in calls)]),
            expected=expected.text,
            got=got.text,
            abridged=len(earlier) > _MAX_EARLIER_CASES or any(abridged for _, abridged in calls),
            one_of_many=self.has_many_answers,
            traceback=seen.error.frames if seen.error and not failure.trail else (),
            printed=seen.printed,
            asked=seen.oracles.calls,
            differs_at=() if self.has_many_answers else spans,
        )

    def written(self, case: StoredCase, failure: Failure | None) -> tuple[str, bool]:
        """Write a case to be pasted, as far as its `failure`. Say whether it is abridged."""
        return show_call(self.function.name, decode(case.args, self.judge.given))

    def answers(self, failure: Failure) -> tuple[Shown, Shown]:
        """Write what was expected, and what came back."""
        given, seen = self.judge.given, failure.seen
        expected = show_around(decode(failure.case.answer or "null", given), failure.trail)
        if seen.answer is None:
            return expected, Shown(seen.not_plain)
        try:
            return expected, show_around(decode_untrusted(seen.answer, given), failure.trail)
        except (NotPlain, LookupError, TypeError):
            return expected, Shown(tr(NOT_PLAIN))

    @property
    def has_many_answers(self) -> bool:
        return bool(self.function.judge)

    def message(self, failure: Failure) -> str:
        """Say which rule was broken, to complete "it ..."."""
        verdict, error = failure.verdict, failure.seen.error
        if verdict.part == "returns" and error:
            return error.reason
        if not verdict.difference:
            return tr("uses something forbidden")
        return verdict.difference.message[:_MAX_MESSAGE].encode(errors="backslashreplace").decode()

    def limit_passed(self, failure: Failure) -> str:
        message, answered = tr(self.late, reason=self.message(failure)), failure.seen.position
        if failure.verdict.status == "memory" or not answered:
            return message
        return tr_n(
            "{message}, after answering one other",
            "{message}, after answering {count:,} others",
            answered,
            message=message,
        )

    def kept_state(self, earlier: int, message: str) -> tuple[str, Diagnosis]:
        """Explain a failure that comes only after some `earlier` cases."""
        message = tr_n(
            "state is kept between calls: this call is right on its own, "
            "but after an earlier call it is not ({message})",
            "state is kept between calls: this call is right on its own, "
            "but after {count:,} earlier calls it is not ({message})",
            earlier,
            message=message,
        )
        return message, KEPT_STATE

    def reworded(self, sentence: str) -> str:
        """Adapt a finished message or hint, which may have been written with Python in mind."""
        return sentence

    def for_instructor(self, check_id: str, failure: Failure) -> Sequence[str]:
        return ()

    def with_fewest_steps(
        self, failure: Failure, earlier: Sequence[StoredCase], seconds: float, answer: Answer | None
    ) -> tuple[Failure, Sequence[StoredCase]]:
        return failure, earlier

    def up_to_failure(self, failure: Failure) -> Failure:
        """If its case has steps, leave out those after the one that fails."""
        return failure

    def hint(self, failure: Failure) -> Diagnosis | None:
        """Name the misconception. Raises GraderFault if the author's judge fails."""
        return self._known_mistake

    @cached_property
    def _known_mistake(self) -> Diagnosis | None:
        return recognise([self.mark(*pair) for pair in self.probed()], self.function)

    def probed(self, purpose: Purpose = "probe") -> Answered:
        probes = self.function.probes
        observed = self.runner.observe(probes, PROBE_SECONDS, purpose)
        return [(probes[seen.position], seen) for seen in observed]

    def mark(self, case: StoredCase, seen: Observation) -> str:
        """Sum up an observation, for a fingerprint: nothing if it is right."""
        with speaking(ENGLISH), written_in(Notation()):  # As when the fingerprints were stored.
            verdict = self.judge.verdict(case, seen)
            return self.mark_of_failure(verdict, seen) if verdict else ""

    def mark_of_failure(self, verdict: Verdict, seen: Observation) -> str:
        if verdict.part in ("budget", "invariant") and verdict.difference:
            return f"{verdict.part}{verdict.difference.trail}"
        if seen.error:
            return f"!{seen.error.types[0]}"
        if (answer := self.judge.shaped_or_none(seen.answer)) is None:
            return hashed(seen.answer or seen.not_plain)
        exact = hashed(show_answer(self.essence(answer)))
        if not (self.function.judge and verdict.difference and type(answer) is list):
            return exact
        # The rule that it breaks, wherever it does so, and its length.
        rule = "".join(filter(str.isalpha, verdict.difference.message))
        return f"{exact} {hashed(f'{rule}{len(answer)}')}" if self.has_many_answers else exact

    def essence(self, answer: Any) -> object:
        """Leave out of a wrong answer what varies between people who make one mistake."""
        return answer

    def figure(self, failure: Failure) -> Figure | None:
        """Draw the assignment's own picture, or else ours. Raises GraderFault if it is broken."""
        assignment, name = self.judge.assignment, self.function.name
        if len(failure.case.args) > _MAX_DRAWN:
            return None
        answer = self.judge.shaped_or_none(failure.seen.answer)
        try:
            with limited(assignment, f"the figure {name}"):
                has_figures = assignment.folder / "figures.py" in assignment.public_modules()
                if has_figures and (draw := getattr(module_of(assignment, "figures"), name, None)):
                    drawn = draw(self.judge.opened(failure.case), answer)
                else:
                    drawn = self.objects(failure, answer) if self.judge.given else None
        except GraderFault:
            raise
        except Exception as error:
            raise GraderFault(where_raised(error, assignment.folder)) from error
        if not isinstance(drawn, Figure | None):
            raise GraderFault(f"figures.py: {name} must return a Figure or None")
        return drawn

    def objects(self, failure: Failure, answer: Any) -> Figure | None:
        """Draw the objects of the given classes that a failure involves."""
        return None


def feedback_for(runner: CaseRunner) -> Feedback:
    feedback: type[Feedback] = part_of(runner.function.kind, "feedback", runner.runtime.language)
    return feedback(runner)


def with_cause(example: Counterexample, failure: Failure) -> Counterexample:
    error = failure.seen.error
    # A class's stub may be met after other steps, and a program's only its traceback shows.
    is_stub = any(each.code.startswith("raise NotImplementedError") for each in example.traceback)
    return replace(
        example,
        cause=_CAUSES[failure.verdict.part],
        exception=error.exception if error else "",
        unwritten=example.unwritten or failure.is_unwritten or is_stub,
    )
