"""What a failure was, as data, so that no reporter has to read it out of a sentence."""

from typing import get_args

from msgspec.structs import replace

from grader._grading.cases import Failure
from grader._grading.judge import Judge
from grader._model.result import Cause, Counterexample
from grader._model.values.codec import NotPlain, decode, decode_untrusted
from grader._model.values.spans import span_in

_CAUSES: dict[str, Cause] = {
    "allowed": "forbidden",
    "returns": "no_answer",
    "raises": "no_exception",
    **{part: part for part in get_args(Cause)},
}


def with_cause(example: Counterexample, failure: Failure) -> Counterexample:
    error = failure.seen.error
    # A class's stub may be met after other steps, and a program's only its traceback shows.
    is_stub = any(each.code.startswith("raise NotImplementedError") for each in example.traceback)
    return replace(
        example,
        cause=_CAUSES[failure.verdict.part],
        exception=error.exception if error else "",
        unwritten=failure.is_unwritten or is_stub,
    )


def with_difference(
    example: Counterexample, judge: Judge, failure: Failure, *, in_step: bool
) -> Counterexample:
    """Mark nothing that would mislead. With `in_step`, one result of a script is shown."""
    seen, difference = failure.seen, failure.verdict.difference
    trail = difference.trail if difference else ()
    inner = trail[1:] if in_step else trail
    if example.one_of_many or not (inner and example.expected and example.got):
        return example
    try:
        wanted = decode(failure.case.answer, judge.given)
        found = decode_untrusted(seen.so_far[1] if seen.so_far else seen.answer or "", judge.given)
        if in_step:
            wanted, found = wanted[trail[0]], found[trail[0]]
    except (NotPlain, LookupError, TypeError):
        return example
    spans = span_in(example.expected, wanted, inner), span_in(example.got, found, inner)
    return replace(example, differs_at=spans)
