"""What a failure was, as data, so that no reporter has to read it out of a sentence."""

from typing import get_args

from msgspec.structs import replace

from grader._grading.cases import Failure
from grader._model.result import Cause, Counterexample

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
