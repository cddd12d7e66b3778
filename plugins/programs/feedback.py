"""Explaining the failure of a whole program: its input and output, its habits and its line."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from grader import Counterexample, Diagnosis, Frame, GraderFault, Pointer
from grader.provisional.explainers import FailureContext, LineFinder, Pointed
from grader.provisional.kinds import Failure, Feedback, StoredCase
from grader.translation import phrase, tr

from .judge import first_mismatch
from .runs import as_output, input_of, output_in
from .runtime import ProgramRuntime
from .showing import shown_input, shown_outputs
from .stored import StoredProgram
from .validators import Rejection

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
_MAX_OUTPUT = 100_000  # Characters that are searched.
_PROMPT = re.compile(r"[^\W\d][^\n:?>=]{0,100}[:?>=]+ *|^>+ *", re.MULTILINE)
_WORD = re.compile(r"(?<!\S)(?:\S*[^\W\d_]{2}\S*|[^\w\s]+(?!\S))")


class ProgramFeedback(Feedback):
    function: StoredProgram

    def counterexample(self, failure: Failure, earlier: Sequence[StoredCase]) -> Counterexample:
        case, seen, program = failure.case, failure.seen, self.function
        how = program.comparisons[case.comparison]
        answer = output_in(program.outputs.get(case.label, case.answer))
        expected, got, spans = shown_outputs(answer, output_in(seen.answer), how, failure.trail)
        call, is_long = shown_input(input_of(case), how)
        return Counterexample(
            call=call,
            expected=expected,
            got=got,
            abridged=is_long,
            one_of_many=bool(program.judge or program.validators or program.lacks_validator),
            traceback=seen.error.frames if seen.error else (),
            printed=seen.printed,
            is_program=True,
            differs_at=spans,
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
        return answer.split() if isinstance(answer, str) else as_output(answer).words()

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
        output = output_in(failure.seen.answer)
        answer = output_in(program.outputs.get(case.label, case.answer))
        how = replace(program.comparisons[case.comparison], exact_spacing=False)
        if output.parts().keys() != answer.parts().keys():
            return None

        def is_right(text: str) -> bool:
            altered = output._replace(printed=text)
            if not (text.strip() or output.files):
                return False
            if program.judge:
                return not self.judge.fault_in(case, altered.encoded())
            return not first_mismatch(answer, altered, how)

        def is_alike(plain: Callable[[str], object]) -> bool:
            return [*map(plain, output.parts().values())] == [*map(plain, answer.parts().values())]

        if output != answer and is_alike(lambda text: "".join(text.split())):
            return _SPACING
        if not is_alike(str.split) and is_alike(lambda text: text.lower().split()):
            return _LETTER_CASE
        said = output.printed
        stripped = _PROMPT.sub("", said), _PROMPT.sub("", said, 1), _WORD.sub("", said)
        return _PROMPTS if any(text != said and is_right(text) for text in stripped) else None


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
