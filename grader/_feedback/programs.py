"""Explaining the failure of a whole program: its input and output, its habits and its line."""

import re

from msgspec.structs import replace

from grader._grading.cases import CaseRunner, Failure
from grader._grading.judge import Judge
from grader._model.output import Span, compared, mismatch
from grader._model.result import Counterexample, Diagnosis, Pointer
from grader._model.values.codec import decode, encode
from grader._support.translation import phrase, tr

PROMPTS = Diagnosis(
    "prints_a_prompt",
    phrase(
        "Your answer is right, but it comes with a prompt or a label. No person reads this "
        "output, so print only what the task asks for."
    ),
)
SPACING = Diagnosis(
    "spacing",
    phrase("Your output differs only in its spaces and line breaks. Compare it with the task."),
)
LETTER_CASE = Diagnosis("letter_case", phrase("Your output differs only in its capital letters."))
OUTPUT_RULES = (PROMPTS.id, SPACING.id, LETTER_CASE.id)

_MAX_INPUT, _MAX_OUTPUT = 20_000, 100_000  # Characters that are shown whole, or searched.
_AROUND_BYTES, _AROUND_LINES = 300, 5
_PROMPT = re.compile(r"[^\W\d][^\n:?>=]{0,100}[:?>=]+ *|^>+ *", re.MULTILINE)
_WORD = re.compile(r"(?<!\S)(?:\S*[^\W\d_]{2}\S*|[^\w\s]+(?!\S))")


def run_shown(judge: Judge, failure: Failure) -> Counterexample:
    case, seen, function = failure.case, failure.seen, judge.function
    program = function.program
    (given,), how = decode(case.args), program.comparisons[case.comparison]
    spans = failure.verdict.difference.trail if failure.verdict.difference else ()
    answer = program.outputs.get(case.label, case.answer)
    texts = (compared(decode(each or '""'), how) for each in (answer, seen.answer))
    (expected, one), (got, other) = map(_excerpt, texts, spans or [(0, 0), (0, 0)])
    is_long = len(given) > _MAX_INPUT
    return Counterexample(
        call=_readable(compared(given[:_AROUND_BYTES] + "…" if is_long else given, how)),
        expected=expected,
        got=got,
        abridged=is_long,
        one_of_many=bool(function.judge or program.validators or program.lacks_validator),
        traceback=seen.error.frames if seen.error else (),
        printed=seen.printed,
        is_program=True,
        differs_at=(one, other) if spans else (),
    )


def output_habit(judge: Judge, failure: Failure) -> Diagnosis | None:
    """Recognise a right answer that is printed in the wrong way."""
    case, program = failure.case, judge.function.program
    if failure.seen.answer is None or len(failure.seen.answer) > _MAX_OUTPUT:
        return None
    output = decode(failure.seen.answer)
    answer = decode(program.outputs.get(case.label, case.answer))
    how = replace(program.comparisons[case.comparison], exact_spacing=False)

    def is_right(text: str) -> bool:
        if judge.function.judge:
            return bool(text.strip()) and not judge.fault_in(case, encode(text))
        return bool(text.strip()) and not mismatch(answer, text, how)

    if output != answer and "".join(output.split()) == "".join(answer.split()):
        return SPACING
    if output.split() != answer.split() and output.lower().split() == answer.lower().split():
        return LETTER_CASE
    stripped = _PROMPT.sub("", output), _PROMPT.sub("", output, 1), _WORD.sub("", output)
    return PROMPTS if any(text != output and is_right(text) for text in stripped) else None


def checked_run(runner: CaseRunner, failure: Failure, seconds: float) -> tuple[Pointer, ...]:
    """Run it again, built with its language's checks, to find the line that goes wrong."""
    error, is_late = failure.seen.error, failure.verdict.status == "timeout"
    if error and error.frames:
        return ()
    from grader._runtime.programs.runtime import ProgramRuntime  # Functions are spared this.

    assert isinstance(runner.runtime, ProgramRuntime)
    if not (crash := runner.runtime.examine(failure.case, seconds, is_late=is_late)):
        return ()
    text = tr(
        "When this input was run again with checks, it stopped here: {cause}.", cause=crash.cause
    )
    return (Pointer("checked_run", text, crash.frames[-1]),)


def _excerpt(text: bytes, span: Span) -> tuple[str, Span]:
    """Keep a few lines on each side of the span, and say where it now is."""
    start, end = span[0], min(span[1], span[0] + _AROUND_BYTES)
    before = b"\n".join(text[max(0, start - _AROUND_BYTES) : start].split(b"\n")[-_AROUND_LINES:])
    after = b"\n".join(text[end : end + _AROUND_BYTES].split(b"\n")[: 2 * _AROUND_LINES])
    left = "…" * (len(before) < start) + _readable(before)
    right = _readable(after) + "…" * bool(text[end + len(after) :].strip())
    middle = _readable(text[start:end])
    return left + middle + right, (len(left), len(left) + len(middle))


def _readable(text: bytes) -> str:
    return text.decode(errors="backslashreplace")
