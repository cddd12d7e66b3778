"""A few lines of a student's code, around the one that matters."""

from textwrap import dedent
from typing import NamedTuple

from grader import Frame, Result
from grader.provisional.support import syntax_of

from .listing import MOST_CHARACTERS

AROUND = 2
MOST_LINES = 12
LONGEST_LINE = 160


class Line(NamedTuple):
    text: str
    is_marked: bool


def excerpt_of(result: Result, frame: Frame, before: int = AROUND) -> list[Line]:
    """Show the line among its neighbours in the function, without docstrings and blank lines."""
    shown = _code_lines(result, frame.file)
    if frame.line not in shown:
        return [Line(frame.code.strip()[:LONGEST_LINE], True)] if frame.code else []
    numbers = list(shown)
    at = start = end = numbers.index(frame.line)
    while start > max(0, at - before) and _indent(shown[numbers[start]]):
        start -= 1
    while end + 1 < min(len(numbers), at + AROUND + 1) and _indent(shown[numbers[end + 1]]):
        end += 1
    return _lines({n: shown[n] for n in numbers[start : end + 1]}, frame.line)


def start_of_function(result: Result, frame: Frame) -> list[Line]:
    """Show what follows a `def`, for want of a better line."""
    kept: dict[int, str] = {}
    for number, text in _code_lines(result, frame.file).items():
        if number < frame.line:
            continue
        if kept and not _indent(text) and not text.startswith(")"):
            break
        if len(kept) == MOST_LINES:
            return [*_lines(kept, 0), Line("…", False)]
        kept[number] = text
    return _lines(kept, 0)


def _code_lines(result: Result, file: str) -> dict[int, str]:
    source = result.sources.get(file, "")[:MOST_CHARACTERS]
    bare = syntax_of(file).without_prose(source)
    pairs = zip(source.split("\n"), bare.split("\n"), strict=True)
    return {number: line.rstrip() for number, (line, code) in enumerate(pairs, 1) if code.strip()}


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _lines(texts: dict[int, str], marked: int) -> list[Line]:
    flush = dedent("\n".join(texts.values())).split("\n")
    return [
        Line(text if len(text) <= LONGEST_LINE else text[:LONGEST_LINE] + "…", number == marked)
        for number, text in zip(texts, flush, strict=False)
    ]
