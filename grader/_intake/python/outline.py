"""What Python text defines and imports, found in one pass.

Python's own parser is kept out of the grader's process: hostile text can make it slow or
greedy, and it gives up on a file with a single typo, which may still be the student's work.
"""

import re
from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from grader._model.submission import Ungradable
from grader._support.translation import tr

MAX_SOURCE_BYTES = 1_000_000
MAX_LINES = 50_000

# Every alternative matches once it has started, even unterminated, so nothing is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r"""
      \#[^\n]*
    | \"\"\" (?: [^"\\]+ | \\.? | "(?!"") )*+ (?:\"\"\")?
    | '''    (?: [^'\\]+ | \\.? | '(?!'') )*+ (?:''')?
    | "      (?: [^"\\\n]+ | \\.? )*+ "?
    | '      (?: [^'\\\n]+ | \\.? )*+ '?
    """,
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"\w+")
_IMPORT = re.compile(r"\b(?:import|import_module|__import__)\b")
_DEFINITION = re.compile(r"(?:(?:async\s++)?def|class)\s++(\w++)|(\w++)\s*+=(?!=)")
_PLACEHOLDER = re.compile(r'@|def .*:\Z|pass\Z|\.\.\.\Z|raise NotImplementedError|r?"[\s"\\]*+\Z')
# IPython's escapes take the rest of the line as it is, so their brackets need not balance.
ESCAPE = re.compile(r"[%!?,;/]|[\w.,\s]++=\s*+[%!]")


class Line(NamedTuple):
    """A logical line, which spans text[start:end]. `code` has no comments, and blank strings."""

    start: int
    end: int
    indent: str
    code: str


def check_length(file: str, text: str) -> None:
    if len(text) > MAX_SOURCE_BYTES or text.count("\n") > MAX_LINES:
        problem = tr(
            "{file} has more than the limit of {size:g} MB or {lines:,} lines of code",
            file=file,
            size=MAX_SOURCE_BYTES / 1e6,
            lines=MAX_LINES,
        )
        raise Ungradable("error", problem)


def logical_lines(text: str) -> Iterator[Line]:
    masked = _STRING_OR_COMMENT.sub(_blank, text)
    start = end = depth = 0
    escape = False
    for line in masked.split("\n"):
        if start == end:
            escape = ESCAPE.match(line.lstrip()) is not None
        end += len(line) + 1
        if not escape:
            depth += line.count("(") + line.count("[") + line.count("{")
            depth -= line.count(")") + line.count("]") + line.count("}")
        if (depth <= 0 and not line.endswith("\\")) or end > len(masked):
            whole = masked[start : end - 1]
            if code := whole.strip():
                yield Line(start, end - 1, whole[: len(whole) - len(whole.lstrip())], code)
            start, depth = end, 0


def _blank(match: re.Match[str]) -> str:
    return (" " if match[0][0] == "#" else '"') * len(match[0])


@lru_cache(maxsize=32)  # An assignment's sample solutions share their helpers.
def imported_words(text: str) -> Set[str]:
    """Every word of the lines that import: more than the modules' names, and never fewer."""
    if "import" not in text:
        return set()
    return {
        word
        for line in logical_lines(text)
        if _IMPORT.search(line.code)
        for word in _WORD.findall(text, line.start, line.end)
    }


def path_words(text: str) -> set[str]:
    """If the text changes `sys.path`, the words in its strings, some of which name folders."""
    if "sys.path" not in text:
        return set()
    strings = (found[0] for found in _STRING_OR_COMMENT.finditer(text) if found[0][0] != "#")
    return {word for string in strings if len(string) < 200 for word in _WORD.findall(string)}


def written_names(text: str) -> set[str]:
    """The names defined at top level, but for functions that have only a starter's empty body."""
    written = set()
    empty = ""
    for line in logical_lines(text):
        if line.indent:
            if empty and not _PLACEHOLDER.match(line.code):
                written.add(empty)
            continue
        empty = ""
        if definition := _DEFINITION.match(line.code):
            if definition[1] and _is_bare_header(line.code):
                empty = definition[1]
            else:
                written.add(definition[1] or definition[2])
    return written


def _is_bare_header(code: str) -> bool:
    body = code.rpartition(":")[2].strip()
    return not body or _PLACEHOLDER.match(body) is not None
