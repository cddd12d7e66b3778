"""Judging what a program printed."""

from dataclasses import dataclass
from typing import Any

from grader._model.output import mismatch
from grader._model.program import Comparison
from grader._model.suite import StoredCase
from grader._model.values.codec import decode
from grader._model.values.compare import Difference
from grader._runtime.protocol import Observation
from grader._support.errors import GraderFault
from grader._support.translation import phrase, tr

from .judge import Judge, Verdict

_REJECTED = phrase("the output is not a right answer")
_UNJUDGED = phrase(
    "the output differs from the sample's, but may be right too: only your instructor's run can "
    "judge it"
)
_SILENT = phrase(
    "the program printed nothing, unlike the sample: only your instructor's run can judge that"
)
_UNREADABLE = phrase("the output does not have the form that the task describes")
# What splitting output and converting its words raises. The model's own output raised none.
_FROM_PARSING = (ValueError, LookupError, StopIteration, OverflowError)


@dataclass(frozen=True)
class OutputJudge(Judge):
    """An answer is text. A difference's trail is its span in the model's, and in the student's."""

    def verdict(self, case: StoredCase, seen: Observation) -> Verdict | None:
        if self.function.program.lacks_validator and seen.answer is not None:
            if (lines := _lines(seen.answer)) == _lines(case.answer):
                return None
            message = tr(_UNJUDGED if any(lines) else _SILENT)
            return Verdict("unjudged", "answer", Difference(message))
        if seen.error or not self.function.program.validators:
            return super().verdict(case, seen)
        if seen.rejection is None:
            return None
        return Verdict("wrong", "answer", Difference(seen.rejection.for_student or tr(_REJECTED)))

    def comparison(self, case: StoredCase) -> Comparison:
        return self.function.program.comparisons[case.comparison]

    def fault_in_value(self, case: StoredCase, answer: Any) -> Difference | None:
        if not self.function.judge:
            found = mismatch(decode(case.answer), answer, self.comparison(case))
            return Difference(*found) if found else None
        try:
            return self.broken_rule(case, answer)
        except GraderFault as fault:
            if isinstance(fault.__cause__, _FROM_PARSING):
                return Difference(tr(_UNREADABLE))
            raise


def _lines(encoded: str) -> list[str]:
    """Leave out only the spacing that a handout cannot show."""
    return [line.rstrip(" \r") for line in decode(encoded).rstrip(" \r\n").split("\n")]
