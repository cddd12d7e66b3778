"""Finding the first difference between a program's output and the answer."""

import math
import re
from itertools import islice, zip_longest
from typing import NamedTuple

from .program import Comparison, as_bytes, as_text

_TOKEN = re.compile(rb"\S+")
_NUMBER = re.compile(rb"[-+]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][-+]?+\d++)?+")
_SHOWN_CHARACTERS = 60


class Mismatch(NamedTuple):
    message: str
    lines: tuple[int, int]  # Where it is in the answer, and in the output, counting from 1.


def mismatch(answer: str, output: str, how: Comparison) -> Mismatch | None:
    """Split both at ASCII white space, and compare the tokens, and then perhaps the spacing."""
    wanted, got = as_bytes(answer), as_bytes(output)
    if how.any_line_end:
        wanted, got = wanted.replace(b"\r\n", b"\n"), got.replace(b"\r\n", b"\n")
    theirs, ours = ((each.lower() if how.ignore_case else each).split() for each in (wanted, got))
    for index, (one, other) in enumerate(zip_longest(theirs, ours) if theirs != ours else ()):
        if one != other and not (one and other and _is_close(one, other, how)):
            return _in_tokens(wanted, got, index)
    return _in_spacing(wanted, got) if how.exact_spacing else None


def _is_close(wanted: bytes, got: bytes, how: Comparison) -> bool:
    if (how.absolute, how.relative) == (None, None):
        return False
    if not (_NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(got)):
        return False
    error = abs(float(got) - float(wanted))
    room = max(how.absolute or 0, (how.relative or 0) * abs(float(wanted)))
    return math.isfinite(error) and error <= room


def _in_tokens(wanted: bytes, got: bytes, index: int) -> Mismatch:
    one, other = (next(islice(_TOKEN.finditer(text), index, None), None) for text in (wanted, got))
    lines = _line_of(wanted, one), _line_of(got, other)
    if one and other:
        start = max(0, _shared_length(one[0], other[0]) - _SHOWN_CHARACTERS // 2)
        start *= max(len(one[0]), len(other[0])) > _SHOWN_CHARACTERS
        found, expected = _quoted(other[0], start), _quoted(one[0], start)
        message = f"line {lines[1]} of the output has {found} where {expected} was expected"
    elif other:
        message = f"line {lines[1]} of the output has {_quoted(other[0])} after the answer's end"
    elif one and index:
        message = f"the output ends at line {lines[1]}, before the expected {_quoted(one[0])}"
    else:
        message = "the program printed nothing"
    return Mismatch(message, lines)


def _in_spacing(wanted: bytes, got: bytes) -> Mismatch | None:
    line = 1
    for one, other in zip(_TOKEN.split(wanted), _TOKEN.split(got), strict=True):
        if one != other:
            line += one[: _shared_length(one, other)].count(b"\n")
            found, expected = _quoted(other), _quoted(one)
            message = f"line {line} of the output has the spacing {found} in place of {expected}"
            return Mismatch(message, (line, line))
        line += one.count(b"\n")
    return None


def _line_of(text: bytes, token: re.Match[bytes] | None) -> int:
    return text.count(b"\n", 0, token.start() if token else len(text.rstrip())) + 1


def _shared_length(one: bytes, other: bytes) -> int:
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _quoted(token: bytes, start: int = 0) -> str:
    end = start + _SHOWN_CHARACTERS
    return repr("…" * bool(start) + as_text(token[start:end]) + "…" * (len(token) > end))
