"""Judging what a program printed and wrote, and finding its first difference from the answer."""

import math
import re
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from grader import GraderFault
from grader.provisional.kinds import Difference, Judge, Observation, StoredCase, Verdict, decode
from grader.translation import phrase, tr

from .runs import Output, as_output, output_in
from .stored import Comparison, StoredProgram, as_bytes, as_text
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
# Each is said of what was printed, or of a file.
_OTHER_TOKEN = (
    phrase("line {line} of the output has {found} where {expected} was expected"),
    phrase("line {line} of the file {file} has {found} where {expected} was expected"),
)
_OTHER_SPACING = (
    phrase("line {line} of the output has the spacing {found} where {expected} was expected"),
    phrase("line {line} of the file {file} has the spacing {found} where {expected} was expected"),
)
_TOO_LONG = (
    phrase("line {line} of the output has {other} after the answer's end"),
    phrase("line {line} of the file {file} has {other} after the answer's end"),
)
_TOO_SHORT = (
    phrase("the output ends at line {line}, before the expected {one}"),
    phrase("the file {file} ends at line {line}, before the expected {one}"),
)
_EMPTY = phrase("the program printed nothing"), phrase("the file {file} is empty")
# What splitting output and converting its words raises. The model's own output raised none.
_FROM_PARSING = (ValueError, LookupError, StopIteration, OverflowError)

_TOKEN, _GAP = re.compile(rb"\S+"), re.compile(rb"(\s*)\S*")
_NUMBER = re.compile(rb"[-+]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][-+]?+\d++)?+")
_SHOWN_CHARACTERS = 60

Span = tuple[int, int]


@dataclass(frozen=True)
class OutputJudge(Judge):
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

    def fault_in_value(self, case: StoredCase, answer: Any) -> Difference | None:
        output = as_output(answer)
        if missing := [name for name in self.function.writes if name not in output.parts()]:
            return Difference(tr("the program did not write the file {file}", file=missing[0]))
        if not self.function.judge:
            how = self.function.comparisons[case.comparison]
            return first_mismatch(output_in(case.answer), output, how)
        try:
            return self.broken_rule(case, answer)
        except GraderFault as fault:
            if isinstance(fault.__cause__, _FROM_PARSING):
                return Difference(tr(_UNREADABLE))
            raise


def _lines(encoded: str) -> list[str]:
    """Leave out only the spacing that a handout cannot show."""
    return [line.rstrip(" \r") for line in decode(encoded).rstrip(" \r\n").split("\n")]


def compared(text: str, how: Comparison) -> bytes:
    return as_bytes(text.replace("\r\n", "\n") if how.any_line_end else text)


def first_mismatch(answer: Output, output: Output, how: Comparison) -> Difference | None:
    texts = output.parts()
    found = (mismatch(text, texts[file], how, file) for file, text in answer.parts().items())
    return next(filter(None, found), None)


def mismatch(answer: str, output: str, how: Comparison, file: str = "") -> Difference | None:
    """Split both at ASCII white space, and compare the tokens, and then perhaps the spacing.

    The trail has its span in the answer, and in the output, as `compared`, and then the `file`.
    """
    wanted, got = compared(answer, how), compared(output, how)
    theirs, ours = ((each.lower() if how.ignore_case else each).split() for each in (wanted, got))
    for index, (one, other) in enumerate(zip_longest(theirs, ours) if theirs != ours else ()):
        if one != other and not (one and other and _is_close(one, other, how)):
            return _in_tokens(wanted, got, index, file)
    return _in_spacing(wanted, got, file) if how.exact_spacing else None


def _is_close(wanted: bytes, got: bytes, how: Comparison) -> bool:
    if (how.absolute, how.relative) == (None, None):
        return False
    if not (_NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(got)):
        return False
    error = abs(float(got) - float(wanted))
    room = max(how.absolute or 0, (how.relative or 0) * abs(float(wanted)))
    return math.isfinite(error) and error <= room


def _in_tokens(wanted: bytes, got: bytes, index: int, file: str) -> Difference:
    one, other = (next(islice(_TOKEN.finditer(text), index, None), None) for text in (wanted, got))
    spans = _span(wanted, one), _span(got, other)
    line = got.count(b"\n", 0, spans[1][0]) + 1
    if one and other:
        start = 0
        if max(len(one[0]), len(other[0])) > _SHOWN_CHARACTERS:
            start = max(0, _shared_length(one[0], other[0]) - _SHOWN_CHARACTERS // 2)
        found, expected = _quoted(other[0], start), _quoted(one[0], start)
        message = _say(_OTHER_TOKEN, file, line=line, found=found, expected=expected)
    elif other:
        message = _say(_TOO_LONG, file, line=line, other=_quoted(other[0]))
    elif one and index:
        message = _say(_TOO_SHORT, file, line=line, one=_quoted(one[0]))
    else:
        message = _say(_EMPTY, file)
    return Difference(message, (*spans, file))


def _in_spacing(wanted: bytes, got: bytes, file: str) -> Difference | None:
    if _TOKEN.split(wanted) == _TOKEN.split(got):
        return None
    gaps = zip(_GAP.finditer(wanted), _GAP.finditer(got), strict=False)
    one, other = next((one, other) for one, other in gaps if one[1] != other[1])
    line = got.count(b"\n", 0, other.start() + _shared_length(one[1], other[1])) + 1
    found, expected = _quoted(other[1]), _quoted(one[1])
    message = _say(_OTHER_SPACING, file, line=line, found=found, expected=expected)
    return Difference(message, (one.span(1), other.span(1), file))


def _say(sentences: tuple[str, str], file: str, **values: object) -> str:
    of_output, of_file = sentences
    return tr(of_file, file=file, **values) if file else tr(of_output, **values)


def _span(text: bytes, token: re.Match[bytes] | None) -> Span:
    return token.span() if token else (len(text.rstrip()), len(text.rstrip()))


def _shared_length(one: bytes, other: bytes) -> int:
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _quoted(token: bytes, start: int = 0) -> str:
    end = start + _SHOWN_CHARACTERS
    before, after = "…" if start else "", "…" if len(token) > end else ""
    return repr(before + as_text(token[start:end]) + after)
