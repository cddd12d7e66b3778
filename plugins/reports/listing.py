"""A student's source, as highlighted lines."""

import keyword
import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from grader import Frame, Result

from .wording import points, visible

MOST_LINES = 3000  # Across all files.
MOST_CHARACTERS = 150_000
MOST_FILES = 20

# Pygments takes a sixth of the time that a submission may cost, and seconds on contrived text.
# Here every string matches, closed or not, so no text is scanned twice.
_TOKEN = re.compile(
    rf"""
      (?P<comment>\#[^\n]*)
    | (?P<string>(?:\b[rRbBuUfF]{{1,2}})?
        (?: (?P<triple>'{{3}}|"{{3}}) (?:\\.|.)*? (?:(?P=triple)|\Z)
          | (?P<quote>['"]) (?:\\.|[^\n])*? (?:(?P=quote)|(?=\n)|\Z) ))
    | (?P<name>(?:(?<=\bdef\ )|(?<=\bclass\ ))\w+)
    | (?P<keyword>\b(?:{"|".join(keyword.kwlist)})\b)
    | (?P<constant>\b\d[\w.]*)
    | [<&]
    """,
    re.VERBOSE | re.DOTALL,
)
_C_WORDS = """
    auto bool boolean break case catch char class const continue default delete do double else enum
    extends false final float for if implements import int interface long namespace new null nullptr
    package private public return short signed sizeof static struct switch template this throw
    throws true try typedef typename unsigned using void while
"""  # English
_C_TOKEN = re.compile(
    rf"""
      (?P<comment>//[^\n]* | /\*.*?(?:\*/|\Z))
    | (?P<string>(?<!\d)(?P<quote>['"]) (?:\\.|[^\n])*? (?:(?P=quote)|(?=\n)|\Z))
    | (?P<keyword>\#\w+ | \b(?:{"|".join(_C_WORDS.split())})\b)
    | (?P<constant>\b\d[\w.]*)
    | [<&]
    """,
    re.VERBOSE | re.DOTALL,
)
_C_SUFFIX = re.compile(r"\.([ch](c|h|pp|xx|\+\+)?|java)(\.txt)?\Z", re.IGNORECASE)


class Listing(NamedTuple):
    file: str
    anchor: str
    html: Markup
    shown: int
    is_cut: bool

    def link_to(self, frame: Frame) -> str:
        return f"#{self.anchor}-{frame.line}" if 0 < frame.line <= self.shown else ""


def listings_of(result: Result) -> dict[str, Listing]:
    """List the files that checks point to first, so that limits fall on the others."""
    marks = dict.fromkeys(_blamed_lines(result), ' class="blamed"')
    marks |= dict.fromkeys(_pointed_lines(result), ' class="pointed"')
    pointed = {check.location.file for check in result.checks if check.location}
    pointed |= {comment.file for comment in result.comments}
    comments = _comments_by_line(result)
    files = sorted(result.sources, key=lambda file: file not in pointed)[:MOST_FILES]
    listings: dict[str, Listing] = {}
    characters, lines = MOST_CHARACTERS, MOST_LINES
    for index, file in enumerate(files):
        whole = result.sources[file].rstrip("\n")
        shown = whole[:characters].split("\n")[: lines if characters else 0]
        text = "\n".join(shown)
        characters, lines = characters - len(text), lines - len(shown)
        rows = _tokens_of(file).sub(_highlighted, visible(text)).split("\n") if shown else []
        anchor = f"source{index}"
        html = "".join(
            f'<li id="{anchor}-{number}"{marks.get((file, number), "")}>{row}'
            f"{comments.get((file, number), '')}</li>"
            for number, row in enumerate(rows, 1)
        )
        listings[file] = Listing(file, anchor, Markup(html), len(shown), text != whole)
    return listings


def _tokens_of(file: str) -> re.Pattern[str]:
    return _C_TOKEN if _C_SUFFIX.search(file) else _TOKEN


def without_prose(source: str, file: str = "") -> str:
    """Leave out comments and docstrings, but no line break, so that lines keep their numbers."""

    def kept(token: re.Match[str]) -> str:
        is_prose = token.lastgroup == "comment" or token.groupdict().get("triple")
        return "\n" * token[0].count("\n") if is_prose else token[0]

    return _tokens_of(file).sub(kept, source[:MOST_CHARACTERS])


def _comments_by_line(result: Result) -> dict[tuple[str, int], str]:
    html: dict[tuple[str, int], str] = {}
    for comment in result.comments:
        stake = escape(visible(f"{comment.item} {points(comment.points, signed=True)}"))
        tag = f' <span class="tag">{stake}</span>' if comment.points else ""
        place = comment.file, comment.line
        note = f'<aside class="said">{escape(visible(comment.text))}{tag}</aside>'
        html[place] = html.get(place, "") + note
    return html


def _blamed_lines(result: Result) -> Iterator[tuple[str, int]]:
    for check in result.checks:
        if check.counterexample:
            yield from ((frame.file, frame.line) for frame in check.counterexample.traceback[-1:])
        if check.status == "error" and check.location:
            yield check.location.file, check.location.line


def _pointed_lines(result: Result) -> Iterator[tuple[str, int]]:
    for check in result.checks:
        yield from ((pointer.frame.file, pointer.frame.line) for pointer in check.pointers[:1])


def _highlighted(token: re.Match[str]) -> str:
    """Close the span at each line's end, so that the lines can be taken apart."""
    text, kind = escape(token[0]), token.lastgroup
    if not kind:
        return text
    return "\n".join(f'<span class="{kind}">{line}</span>' for line in text.split("\n"))
