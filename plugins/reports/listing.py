"""A student's source: whole, as highlighted lines, or a few around the one that matters."""

from html import escape
from textwrap import dedent
from typing import NamedTuple

from markupsafe import Markup

from grader import Frame, Result, highlighted
from grader.provisional.support import Highlight, printable, syntax_of

from .wording import points, visible

MOST_LINES = 3000  # Across all files.
MOST_CHARACTERS = 150_000
MOST_FILES = 20
AROUND, MOST_EXCERPT_LINES, LONGEST_LINE = 2, 12, 160  # Of an excerpt.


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
    marks = _marked_lines(result)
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
        rows = map(_html, _spans_by_line(file, visible(text)) if shown else [])
        anchor = f"source{index}"
        html = "".join(
            f'<li id="{anchor}-{number}"{marks.get((file, number), "")}>{row}'
            f"{comments.get((file, number), '')}</li>"
            for number, row in enumerate(rows, 1)
        )
        listings[file] = Listing(file, anchor, Markup(html), len(shown), text != whole)
    return listings


def _comments_by_line(result: Result) -> dict[tuple[str, int], str]:
    html: dict[tuple[str, int], str] = {}
    for comment in result.comments:
        stake = escape(visible(f"{comment.item} {points(comment.points, signed=True)}"))
        tag = f' <span class="tag">{stake}</span>' if comment.points else ""
        place = comment.file, comment.line
        note = f'<aside class="said">{escape(visible(comment.text))}{tag}</aside>'
        html[place] = html.get(place, "") + note
    return html


def _marked_lines(result: Result) -> dict[tuple[str, int], str]:
    blamed: list[Frame] = []
    for check in result.checks:
        if check.counterexample:
            blamed += check.counterexample.traceback[-1:]
        if check.status == "error" and check.location:
            blamed.append(check.location)
    pointed = [pointer.frame for check in result.checks for pointer in check.pointers]
    marks = {(frame.file, frame.line): ' class="blamed"' for frame in blamed}
    return marks | {(frame.file, frame.line): ' class="pointed"' for frame in pointed}


def coloured_lines(file: str, source: str) -> list[list[Highlight]]:
    """Give each line as spans to colour, with nothing in them that could hide other text."""
    lines = _spans_by_line(file, source.rstrip("\n"))
    return [[(kind, printable(text.replace("\t", "    "))) for kind, text in e] for e in lines]


def _spans_by_line(file: str, source: str) -> list[list[Highlight]]:
    lines: list[list[Highlight]] = [[]]
    for kind, text in highlighted(file, source):
        for number, part in enumerate(text.split("\n")):
            if number:
                lines.append([])
            if part:
                lines[-1].append((kind, part))
    return lines


def _html(spans: list[Highlight]) -> str:
    escaped = ((kind, escape(text, quote=False)) for kind, text in spans)
    return "".join(f'<span class="{k}">{html}</span>' if k else html for k, html in escaped)


class Line(NamedTuple):
    text: str
    is_marked: bool


def excerpt_of(result: Result, frame: Frame, before: int = AROUND) -> list[Line]:
    """Show the line among its neighbours in the function, without docstrings and blank lines."""
    shown = code_lines(result, frame.file)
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
    for number, text in code_lines(result, frame.file).items():
        if number < frame.line:
            continue
        if kept and not _indent(text) and not text.startswith(")"):
            break
        if len(kept) == MOST_EXCERPT_LINES:
            return [*_lines(kept, 0), Line("…", False)]
        kept[number] = text
    return _lines(kept, 0)


def code_lines(result: Result, file: str) -> dict[int, str]:
    """Give the lines that hold more than comments and docstrings, by number."""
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
