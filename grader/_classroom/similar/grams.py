"""Code as runs of 8 tokens, which names, literals, comments and layout do not change."""

from array import array
from collections.abc import Iterator, Mapping

from grader._support.tokens import C_FAMILY, PYTHON, SYMBOLS, syntax_of

LENGTH = 8  # A token is one byte, so a gram is exactly one 64-bit number.
_KINDS = {"word": 0, "string": 1, "constant": 2}  # A comment, docstring or #include has no code.
_CODES = {
    text: code
    for code, text in enumerate(sorted({*SYMBOLS, *PYTHON.keywords, *C_FAMILY.keywords}), 3)
}


def tokens_of(file: str, source: str) -> Iterator[tuple[int, int]]:
    """Give each token's code, and where it starts."""
    pattern, keywords = syntax_of(file)
    for token in pattern.finditer(source):
        text, kind = token[0], token.lastgroup
        if kind == "symbol" or text in keywords:
            yield _CODES[text], token.start()
        elif kind in _KINDS:
            yield _KINDS[kind], token.start()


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
