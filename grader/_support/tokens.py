"""Splitting source code into tokens, by its language's syntax.

Pygments takes 3 ms a kilobyte, and seconds on contrived text. Here every string and comment
matches, closed or not, so no text is scanned twice. Nor need the code compile.
"""

import keyword
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

SYMBOLS = (
    *("<<=", ">>=", "**=", "//=", "**", "//", "<<", "->", "::", ":=", "++", "--", "&&", "||"),
    *(f"{first}=" for first in "=!<>+-*/%&|^"),
    *"()[]{}<>,.:;=+-*/%&|^~!?@#",
)
_QUOTED = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_PROSE = ("comment", "docstring")

Highlight = tuple[str, str]  # A kind, perhaps empty, and text.


class Syntax(NamedTuple):
    """How a language is written. All but `keywords` are patterns, in which `.` matches any line.

    A pattern must match what is never closed too, or contrived code takes quadratic time. By
    default, a comment is one of the usual kinds at the start of a line, and a string is in either
    kind of quotes. A `directive`, such as `#include`, does not count as code in `grader similar`.
    """

    keywords: frozenset[str] = frozenset()
    comment: str = r"(?<![^\n])[ \t]*+(?:(?://|# |-- )[^\n]*+|/\*.*?(?:\*/|\Z))"
    string: str = _QUOTED
    docstring: str = ""
    directive: str = ""

    def tokens(self, source: str) -> Iterator[re.Match[str]]:
        """Each one's `lastgroup` is the name of a pattern, or constant, word or symbol."""
        return _pattern(self).finditer(source)

    def spans(self, source: str) -> Iterator[Highlight]:
        done, previous = 0, ""
        for token in self.tokens(source):
            kind, text = token.lastgroup or "", token[0]
            if text in self.keywords:
                kind = "keyword"
            elif kind == "word" and previous in ("def", "class"):
                kind = "name"
            if kind not in ("word", "symbol"):
                yield from (("", source[done : token.start()]), (kind, text))
                done = token.end()
            previous = text
        yield "", source[done:]

    def without_prose(self, source: str) -> str:
        """Leave out comments and docstrings, but no line break, so lines keep their numbers."""
        spans = self.spans(source)
        return "".join("\n" * text.count("\n") if kind in _PROSE else text for kind, text in spans)

    def without_text(self, source: str) -> str:
        """Put a space for each comment and string, so that a search finds only code."""
        spans = self.spans(source)
        return "".join(" " if kind in (*_PROSE, "string") else text for kind, text in spans)


@cache
def _pattern(syntax: Syntax) -> re.Pattern[str]:
    kinds = {
        "comment": syntax.comment,
        "docstring": syntax.docstring,
        "directive": syntax.directive,
        "string": syntax.string,
        "constant": r"\d[\w.]*+(?:'\d[\w.]*+)*",
        "word": r"[\w$]++",
        "symbol": "|".join(map(re.escape, SYMBOLS)),
    }
    return re.compile("|".join(f"(?P<{k}>{text})" for k, text in kinds.items() if text), re.DOTALL)


# The engine's own, as functions and notebooks are in Python with no plugin for it.
PYTHON = Syntax(
    frozenset(keyword.kwlist),
    comment=r"#[^\n]*+",
    string=rf"[rRbBuUfF]{{0,2}}(?:{_QUOTED})",
    docstring=r"""[rRbBuUfF]{0,2}(?P<quotes>'{3}|"{3})(?:\\.|.)*?(?:(?P=quotes)|\Z)""",
)
