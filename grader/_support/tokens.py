"""Splitting source code into tokens, in Python or in the family of C, C++ and Java.

Pygments takes 3 ms a kilobyte, and seconds on contrived text. Here every string and comment
matches, closed or not, so no text is scanned twice. Nor need the code compile.
"""

import keyword
import re
from collections.abc import Iterator
from typing import NamedTuple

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
    | (?P<constant>\d[\w.]*+(?:'\d[\w.]*+)*)
    | (?P<word>[\w$]++)
    | (?P<symbol>{"|".join(map(re.escape, SYMBOLS))})
"""
_ONE_LINE_STRING = r""" "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? """


class Syntax(NamedTuple):
    pattern: re.Pattern[str]
    keywords: frozenset[str]


PYTHON = Syntax(
    re.compile(
        rf"""
          (?P<comment>\#[^\n]*+)
        | (?P<docstring>[rRbBuUfF]{{0,2}}(?P<quotes>'{{3}}|"{{3}})(?:\\.|.)*?(?:(?P=quotes)|\Z))
        | (?P<string>[rRbBuUfF]{{0,2}}(?:{_ONE_LINE_STRING}))
        {_REST}""",
        re.VERBOSE | re.DOTALL,
    ),
    frozenset(keyword.kwlist),
)
C_FAMILY = Syntax(
    re.compile(
        rf"""
          (?P<comment>//[^\n]*+ | /\*.*?(?:\*/|\Z))
        | (?P<directive>\#[ ]*+(?:include|pragma)[^\n]*+)
        | (?P<string>{_ONE_LINE_STRING})
        {_REST}""",
        re.VERBOSE | re.DOTALL,
    ),
    frozenset(_C_WORDS.split()),
)

Highlight = tuple[str, str]  # A kind, perhaps empty, and text.


def syntax_of(file: str) -> Syntax:
    """A notebook's source is the Python of its cells."""
    return C_FAMILY if _C_SUFFIX.search(file) else PYTHON


def highlighted(file: str, source: str) -> Iterator[Highlight]:
    """Split all of `source` into pairs of a kind and a text, going by the name of its `file`.

    The kinds are comment, docstring (any in triple quotes), string, constant, keyword, directive
    (such as #include), name (of what is being defined) and "" for the rest. Nothing is escaped.

    >>> [span for span in highlighted("a.py", "def f(): return 1") if span[0]]
    [('keyword', 'def'), ('name', 'f'), ('keyword', 'return'), ('constant', '1')]
    """
    (pattern, keywords), done, previous = syntax_of(file), 0, ""
    for token in pattern.finditer(source):
        kind, text = token.lastgroup, token[0]
        if kind == "word":
            kind = "keyword" if text in keywords else "name" * (previous in ("def", "class"))
        if kind and kind != "symbol":
            yield from (("", source[done : token.start()]), (kind, text))
            done = token.end()
        previous = text
    yield "", source[done:]
