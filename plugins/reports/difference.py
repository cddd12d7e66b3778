"""Where two printed values first differ."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader import Counterexample

Split = tuple[str, str, str]  # Before the difference, the difference, and after it.

_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|…\d(?:\D?\d)* \w+|<[\w ]+>|[\w.+-]+|[^\s,]""")
_AS_LIST = {"(": "[", ")": "]"}  # A tuple will do for a list.


def split_at_difference(example: Counterexample) -> tuple[Split, Split]:
    """Split the expected and the returned value. Nothing is marked where that would mislead."""
    expected, got = example.expected, example.got
    if example.is_program:
        first, second = example.differs_at or ((0, 0), (0, 0))
        return _cut(expected, *first), _cut(got, *second)
    tokens = list(_TOKEN.finditer(expected)), list(_TOKEN.finditer(got))
    if not example.one_of_many and min(map(len, tokens)) > 1:
        for one, other in zip(*tokens, strict=False):
            if _AS_LIST.get(one[0], one[0]) != _AS_LIST.get(other[0], other[0]):
                if "…" in (one[0][0], other[0][0]):
                    break  # The two were abridged differently, and are out of step.
                return _around(one), _around(other)
    return (expected, "", ""), (got, "", "")


def _around(token: re.Match[str]) -> Split:
    return _cut(token.string, *token.span())


def _cut(text: str, start: int, end: int) -> Split:
    return text[:start], text[start:end], text[end:]
