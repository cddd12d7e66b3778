"""Explaining the failure of a whole program: its input and output, its habits and its line."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from grader import Counterexample, Diagnosis, Frame, GraderFault, Pointer
from grader.provisional.explainers import FailureContext, LineFinder, Pointed
from grader.provisional.kinds import Failure, Feedback, StoredCase, decode, encode
from grader.translation import phrase, tr

from .judge import Span, compared, mismatch
from .runtime import ProgramRuntime
from .session import Rejection
from .stored import StoredProgram

_PROMPTS = Diagnosis(
    "prints_a_prompt",
    phrase(
        "Your answer is right, but it comes with a prompt or a label. No person reads this "
        "output, so print only what the task asks for."
    ),
)
_SPACING = Diagnosis(
    "spacing",
    phrase("Your output differs only in its spaces and line breaks. Compare it with the task."),
)
_LETTER_CASE = Diagnosis("letter_case", phrase("Your output differs only in its capital letters."))
_HANGS_BY_A_BUG = phrase(
    "ran out of time through a bug on line {line}, which may do no harm at home"
)
_BUSY_LOOP = phrase(
    "When this input was run again with checks, it was inside this loop every time that it was "
    "looked at. Does this loop end, and any loop around it? If so, it may do too much work."
)
_MAX_INPUT, _MAX_OUTPUT = 20_000, 100_000  # Characters that are shown whole, or searched.
_AROUND_BYTES, _AROUND_LINES = 300, 5
_PROMPT = re.compile(r"[^\W\d][^\n:?>=]{0,100}[:?>=]+ *|^>+ *", re.MULTILINE)
_WORD = re.compile(r"(?<!\S)(?:\S*[^\W\d_]{2}\S*|[^\w\s]+(?!\S))")


class ProgramFeedback(Feedback):
    function: StoredProgram

    def counterexample(self, failure: Failure, earlier: Sequence[StoredCase]) -> Counterexample:
        case, seen, program, spans = failure.case, failure.seen, self.function, failure.trail
        (given,), how = decode(case.args), program.comparisons[case.comparison]
        answer = program.outputs.get(case.label, case.answer)
        texts = (compared(decode(each or '""'), how) for each in (answer, seen.answer))
        (expected, one), (got, other) = map(_excerpt, texts, spans or [(0, 0), (0, 0)])
        is_long = len(given) > _MAX_INPUT
        return Counterexample(
            call=_readable(compared(given[:_AROUND_BYTES] + "…" if is_long else given, how)),
            expected=expected,
            got=got,
            abridged=is_long,
            one_of_many=bool(program.judge or program.validators or program.lacks_validator),
            traceback=seen.error.frames if seen.error else (),
            printed=seen.printed,
            is_program=True,
            differs_at=(one, other) if spans else (),
        )

    def limit_passed(self, failure: Failure) -> str:
        return tr("{reason} on this input", reason=self.message(failure))

    def for_instructor(self, check_id: str, failure: Failure) -> Sequence[str]:
        rejection = failure.seen.evidence
        if not (isinstance(rejection, Rejection) and rejection.for_staff):
            return ()
        sentence = phrase("the validator says of {check_id}: {for_staff}")
        return [tr(sentence, check_id=check_id, for_staff=rejection.for_staff)]

    def essence(self, answer: Any) -> object:
        return answer.split()

    def hint(self, failure: Failure) -> Diagnosis | None:
        with suppress(GraderFault):  # The judge may balk at output that we have altered.
            if habit := self._habit(failure):
                return habit
        return super().hint(failure)

    def _habit(self, failure: Failure) -> Diagnosis | None:
        """Recognise a right answer that is printed in the wrong way."""
        case, program = failure.case, self.function
        if failure.seen.answer is None or len(failure.seen.answer) > _MAX_OUTPUT:
            return None
        output = decode(failure.seen.answer)
        answer = decode(program.outputs.get(case.label, case.answer))
        how = replace(program.comparisons[case.comparison], exact_spacing=False)

        def is_right(text: str) -> bool:
            if program.judge:
                return bool(text.strip()) and not self.judge.fault_in(case, encode(text))
            return bool(text.strip()) and not mismatch(answer, text, how)

        if output != answer and "".join(output.split()) == "".join(answer.split()):
            return _SPACING
        if output.split() != answer.split() and output.lower().split() == answer.lower().split():
            return _LETTER_CASE
        stripped = _PROMPT.sub("", output), _PROMPT.sub("", output, 1), _WORD.sub("", output)
        return _PROMPTS if any(text != output and is_right(text) for text in stripped) else None


class CheckedRun(LineFinder):
    """Runs it again, built with its language's checks, to find the line that goes wrong."""

    def at_failure(self, context: FailureContext, shown: Failure, *, is_alone: bool) -> Pointed:
        error, is_late = shown.seen.error, shown.verdict.status == "timeout"
        if error and error.frames:
            return Pointed()
        assert isinstance(self.runner.runtime, ProgramRuntime)
        if not (crash := self.runner.runtime.examine(shown.case, context.seconds, is_late=is_late)):
            return Pointed()
        if isinstance(crash, Frame):
            return Pointed((Pointer("busy_loop", tr(_BUSY_LOOP), crash),))
        text = tr(
            "When this input was run again with checks, it stopped here: {cause}.",
            cause=crash.cause,
        )
        flags = (tr(_HANGS_BY_A_BUG, line=crash.frames[-1].line),) if is_late else ()
        return Pointed((Pointer("checked_run", text, crash.frames[-1]),), flags=flags)


def _excerpt(text: bytes, span: Span) -> tuple[str, Span]:
    """Keep a few lines on each side of the span, and say where it now is."""
    start, end = span[0], min(span[1], span[0] + _AROUND_BYTES)
    before = b"\n".join(text[max(0, start - _AROUND_BYTES) : start].split(b"\n")[-_AROUND_LINES:])
    after = b"\n".join(text[end : end + _AROUND_BYTES].split(b"\n")[: 2 * _AROUND_LINES])
    left = ("…" if len(before) < start else "") + _readable(before)
    right = _readable(after) + ("…" if text[end + len(after) :].strip() else "")
    middle = _readable(text[start:end])
    return left + middle + right, (len(left), len(left) + len(middle))


def _readable(text: bytes) -> str:
    return text.decode(errors="backslashreplace")
