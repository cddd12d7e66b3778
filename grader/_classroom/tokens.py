"""Splitting source code into tokens, in Python or in the family of C, C++ and Java.

Pygments takes 3 ms a kilobyte, and seconds on contrived text. Here every string and comment
matches, closed or not, so no text is scanned twice. Nor need the code compile.
"""

import keyword
import re
from collections.abc import Iterator
from typing import NamedTuple

from grader._support.text import printable

_C_SUFFIX = re.compile(r"\.(c|h|cc|hh|cpp|hpp|cxx|c\+\+|java)(\.txt)?\Z", re.IGNORECASE)
_C_WORDS = """
    abstract assert auto bool boolean break byte case catch char class const continue default delete
    do double else enum extends false final finally float for goto if implements import instanceof
    int interface long namespace new null nullptr operator package private protected public return
    short signed sizeof static struct super switch template this throw throws true try typedef
    typename union unsigned using var virtual void while
"""  # English
SYMBOLS = (
    *("<<=", ">>=", "**=", "//=", "**", "//", "<<", "->", "::", ":=", "++", "--", "&&", "||"),
    *(f"{first}=" for first in "=!<>+-*/%&|^"),
    *"()[]{}<>,.:;=+-*/%&|^~!?@#",
)
_REST = rf"""
    | (?P<constant>\d[\w.]*+)
    | (?P<word>[\w$]++)
    | (?P<symbol>{"|".join(map(re.escape, SYMBOLS))})
"""
_ONE_LINE_STRING = r""" "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? """


class Language(NamedTuple):
    pattern: re.Pattern[str]
    keywords: frozenset[str]


PYTHON = Language(
    re.compile(
        rf"""
          (?P<comment>\#[^\n]*+)
        | (?P<text>[rRbBuUfF]{{0,2}}(?P<quotes>'{{3}}|"{{3}})(?:\\.|.)*?(?:(?P=quotes)|\Z))
        | (?P<string>[rRbBuUfF]{{0,2}}(?:{_ONE_LINE_STRING}))
        {_REST}""",
        re.VERBOSE | re.DOTALL,
    ),
    frozenset(keyword.kwlist),
)
C_FAMILY = Language(
    re.compile(
        rf"""
          (?P<comment>//[^\n]*+ | /\*.*?(?:\*/|\Z))
        | (?P<text>\#[ ]*+(?:include|pragma)[^\n]*+)
        | (?P<string>{_ONE_LINE_STRING})
        {_REST}""",
        re.VERBOSE | re.DOTALL,
    ),
    frozenset(_C_WORDS.split()),
)
_COLOURS = {"comment": "comment", "text": "string", "string": "string", "constant": "constant"}

Piece = tuple[str, str]  # A CSS class, perhaps empty, and text.


def language_of(file: str) -> Language:
    """A notebook's source is the Python of its cells."""
    return C_FAMILY if _C_SUFFIX.search(file) else PYTHON


def coloured_lines(file: str, source: str) -> list[list[Piece]]:
    """Give each line as pieces to colour, with nothing in them that could hide other text."""
    lines: list[list[Piece]] = [[]]
    for colour, text in _pieces(language_of(file), source.rstrip("\n")):
        for number, part in enumerate(text.split("\n")):
            lines += [[]] if number else []
            lines[-1] += [(colour, printable(part.replace("\t", "    ")))] if part else []
    return lines


def _pieces(language: Language, source: str) -> Iterator[Piece]:
    done = 0
    for token in language.pattern.finditer(source):
        colour = "keyword" if token[0] in language.keywords else _COLOURS.get(token.lastgroup or "")
        if colour:
            yield from (("", source[done : token.start()]), (colour, token[0]))
            done = token.end()
    yield "", source[done:]
