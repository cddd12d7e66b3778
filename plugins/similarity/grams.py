"""Code as runs of 8 tokens, which names, literals, comments and layout do not change."""

from array import array
from collections.abc import Iterator, Mapping
from functools import cache

from grader.provisional.support import SYMBOLS, syntax_of

LENGTH = 8  # A token is one byte, so a gram is exactly one 64-bit number.
_KINDS = {"word": 0, "string": 1, "constant": 2}  # A comment, docstring or #include has no code.


def tokens_of(file: str, source: str) -> Iterator[tuple[int, int]]:
    """Give each token's code, and where it starts."""
    syntax = syntax_of(file)
    codes = _codes(syntax.keywords)
    for token in syntax.tokens(source):
        if token.lastgroup in ("symbol", "word") and token[0] in codes:
            yield codes[token[0]], token.start()
        elif token.lastgroup in _KINDS:
            yield _KINDS[token.lastgroup], token.start()


@cache
def _codes(keywords: frozenset[str]) -> dict[str, int]:
    """Where there are more keywords than fit in a byte, some share a code."""
    texts, first = (*SYMBOLS, *sorted(keywords)), len(_KINDS)
    return {text: first + index % (256 - first) for index, text in enumerate(texts)}


def grams_in_order(codes: bytes) -> list[int]:
    grams = [0] * max(len(codes) - LENGTH + 1, 0)
    for start in range(min(LENGTH, len(grams))):
        end = len(codes) - (len(codes) - start) % LENGTH
        grams[start::LENGTH] = array("Q", codes[start:end])
    return grams


def grams_of(sources: Mapping[str, str]) -> set[int]:
    grams: set[int] = set()
    for file, source in sources.items():
        grams.update(grams_in_order(bytes(code for code, _ in tokens_of(file, source))))
    return grams
