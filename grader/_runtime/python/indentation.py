"""Spelling out the indentation of a line that Python refuses, beside the one it clashes with."""

from collections.abc import Callable
from functools import reduce
from itertools import groupby

from grader._intake.python.outline import Line, logical_lines
from grader._support.translation import tr, tr_n

_MAX_RUNS = 4


def compared_indentation(message: str, source: str, line: int, where: Callable[[int], str]) -> str:
    lines = source.split("\n")
    if not 0 < line <= len(lines):
        return ""
    own = _indentation(lines[line - 1])
    blocks: list[Line] = []  # The latest statement of each block that is open.
    for above in logical_lines("\n".join(lines[: line - 1])):
        blocks = [each for each in blocks if _width(each.indent) < _width(above.indent)] + [above]
    if message.startswith("TabError"):
        blocks = [each for each in blocks if not _are_alike(own, each.indent)]
    elif "unindent" in message:
        blocks.sort(key=lambda each: -abs(_width(each.indent) - _width(own)))
    if not blocks or not lines[line - 1].strip():
        return ""
    return tr(
        "The indentation of {place} is {own}, and that of {other} is {theirs}.",
        place=where(line),
        own=_spelt(own),
        other=where(source.count("\n", 0, blocks[-1].start) + 1),
        theirs=_spelt(_indentation(blocks[-1].indent)),
    )


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _are_alike(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _width(indent: str) -> int:
    return len(indent.expandtabs())


def _spelt(indent: str) -> str:
    runs = [(character, len([*run])) for character, run in groupby(indent)] or [(" ", 0)]
    parts = [
        tr_n("{count} space", "{count} spaces", count)
        if character == " "
        else tr_n("{count} tab", "{count} tabs", count)
        for character, count in runs[:_MAX_RUNS]
    ]
    text = reduce(lambda a, b: tr("{first} and then {second}", first=a, second=b), parts)
    return text + ("…" if runs[_MAX_RUNS:] else "")
