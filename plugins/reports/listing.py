"""A student's source, as highlighted lines."""

from collections.abc import Iterator
from functools import cache
from html import escape
from typing import NamedTuple

from markupsafe import Markup
from pygments.lexers.python import PythonLexer
from pygments.token import Token, _TokenType, is_token_subtype

from grader import Frame, Result

from .wording import visible

# Across all files. Highlighting costs about 2 ms a kilobyte, and more on contrived text.
MOST_LINES = 3000
MOST_HIGHLIGHTED_LINES = 600
MOST_FILES = 20
LONGEST_LINE = 300

_CLASSES = {
    Token.Comment: "comment",
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.Name.Function: "name",
    Token.Name.Class: "name",
    Token.Name.Builtin: "constant",
    Token.Number: "constant",
    Token.String: "string",
}
_LEXER = PythonLexer(stripnl=False)


class Listing(NamedTuple):
    file: str
    anchor: str
    html: Markup
    shown: int
    left_out: int

    def link_to(self, frame: Frame) -> str:
        return f"#{self.anchor}-{frame.line}" if 0 < frame.line <= self.shown else ""


def listings_of(result: Result) -> dict[str, Listing]:
    """List the files that checks point to first, so that limits fall on the others."""
    blamed = set(_blamed_lines(result))
    pointed = {check.location.file for check in result.checks if check.location}
    files = sorted(result.sources, key=lambda file: file not in pointed)[:MOST_FILES]
    listings: dict[str, Listing] = {}
    for index, file in enumerate(files):
        used = sum(listing.shown for listing in listings.values())
        lines = result.sources[file].rstrip("\n").split("\n")
        shown = lines[: MOST_LINES - used]
        rows = _as_html(shown, highlight=used + len(shown) <= MOST_HIGHLIGHTED_LINES)
        anchor = f"source{index}"
        html = "".join(
            f'<li id="{anchor}-{number}"{" class=blamed" * ((file, number) in blamed)}>{row}</li>'
            for number, row in enumerate(rows, 1)
        )
        listings[file] = Listing(file, anchor, Markup(html), len(shown), len(lines) - len(shown))
    return listings


def _blamed_lines(result: Result) -> Iterator[tuple[str, int]]:
    for check in result.checks:
        if check.counterexample:
            yield from ((frame.file, frame.line) for frame in check.counterexample.traceback[-1:])
        if check.status == "error" and check.location:
            yield check.location.file, check.location.line


def _as_html(lines: list[str], *, highlight: bool) -> list[str]:
    if not highlight or any(len(line) > LONGEST_LINE for line in lines):
        cut = (line[:LONGEST_LINE] + " …" * (len(line) > LONGEST_LINE) for line in lines)
        return [escape(visible(line)) for line in cut]
    pieces = []
    for token, text in _LEXER.get_tokens(visible("\n".join(lines)) + "\n"):
        if name := _class_of(token):
            spans = (f'<span class="{name}">{escape(part)}</span>' for part in text.split("\n"))
            pieces.append("\n".join(spans))
        else:
            pieces.append(escape(text))
    return "".join(pieces).split("\n")[: len(lines)]


@cache
def _class_of(token: _TokenType) -> str:
    return next((name for kind, name in _CLASSES.items() if is_token_subtype(token, kind)), "")
