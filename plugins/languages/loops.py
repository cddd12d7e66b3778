"""Finding the loop of a program in C, C++ or Java that every sample of its stack was in."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from .c_messages import Place
from .tools import SYNTAX

_AT = re.compile(r"^ at (.+):(\d+)$", re.MULTILINE)
_DIRECTIVE = re.compile(r"^[ \t]*#(?:\\\n|.)*", re.MULTILINE)  # A macro's loop has no lines.
_OPENING, _CLOSING = "([{", ")]}"
_LEAST_SAMPLES = 8


def busy_loop(errors: str, text_of: Callable[[str], str]) -> Place | None:
    """Of several, give the innermost."""
    loops_in = cache(lambda file: _loops(text_of(file)))
    stacks = [
        [
            (file, loop)
            for file, line in _AT.findall(stack)
            for loop in reversed(loops_in(file))
            if int(line) in loop
        ]
        for stack in errors.split("\nSampled stack:\n")[1:]
    ]
    for file, loop in stacks[0] if len(stacks) >= _LEAST_SAMPLES else ():
        if all((file, loop) in stack for stack in stacks):
            return file, loop.start, ""
    return None


def _loops(text: str) -> list[range]:
    """List each loop's lines, in the order in which they start."""
    text = _DIRECTIVE.sub(lambda found: "\n" * found[0].count("\n"), text)
    words, lines, done = list[str](), [1], 0
    for token in SYNTAX.tokens(text):
        if token.lastgroup != "comment":
            words.append(token[0])
            lines.append(lines[-1] + text.count("\n", done, token.start()))
            done = token.start()
    del lines[0]
    partner, opened = {}, []
    for index, word in enumerate(words):
        if word in _OPENING:
            opened.append(index)
        elif word in _CLOSING and opened:
            partner[opened.pop()] = index
    tails = set()  # The `while` of each `do`.

    @cache
    def end_of(start: int) -> int:
        """Find the last word of the statement that starts there."""
        word = words[start]
        if word == "do":
            tails.add(tail := end_of(start + 1) + 1)
            return end_of(tail)
        if word in ("for", "while", "if", "switch"):
            end = end_of(partner[start + 1] + 1)
            return end_of(end + 2) if word == "if" and words[end + 1] == "else" else end
        if word == "{":
            return partner[start]
        while words[start] != ";":
            start = partner.get(start, start) + 1
            if words[start - 1] == "}" and words[start] != ";":  # A macro's block, or a `try`.
                return start - 1
        return start

    found = []
    for index, word in enumerate(words):
        if word in ("for", "while", "do") and index not in tails:
            with suppress(LookupError, RecursionError):  # Macros can make any text a program.
                found.append(range(lines[index], lines[end_of(index)] + 1))
    return found
