"""Judging what a program printed."""

from dataclasses import dataclass
from typing import Any

from grader import GraderFault
from grader.provisional.kinds import Difference, Judge, Observation, StoredCase, Verdict, decode
from grader.translation import phrase, tr

from .output import mismatch
from .stored import Comparison, StoredProgram
from .validators import Rejection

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

    function: StoredProgram

    def verdict(self, case: StoredCase, seen: Observation) -> Verdict | None:
        if self.function.lacks_validator and seen.answer is not None:
            if (lines := _lines(seen.answer)) == _lines(case.answer):
                return None
            message = tr(_UNJUDGED if any(lines) else _SILENT)
            return Verdict("unjudged", "answer", Difference(message))
        if seen.error or not self.function.validators:
            return super().verdict(case, seen)
        if not isinstance(seen.evidence, Rejection):
            return None
        return Verdict("wrong", "answer", Difference(seen.evidence.for_student or tr(_REJECTED)))

    def comparison(self, case: StoredCase) -> Comparison:
        return self.function.comparisons[case.comparison]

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
