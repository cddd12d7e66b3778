"""Source code as coloured lines, for the review page and the page of similar work."""

from grader._support.text import printable
from grader._support.tokens import Highlight, highlighted


def coloured_lines(file: str, source: str) -> list[list[Highlight]]:
    """Give each line as spans to colour, with nothing in them that could hide other text."""
    lines: list[list[Highlight]] = [[]]
    for kind, text in highlighted(file, source.rstrip("\n")):
        for number, part in enumerate(text.split("\n")):
            lines += [[]] if number else []
            lines[-1] += [(kind, printable(part.replace("\t", "    ")))] if part else []
    return lines
