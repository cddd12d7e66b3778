"""Text from outside: reading the bytes that someone saved, and naming things in messages."""

from collections.abc import Iterable
from functools import reduce
from pathlib import Path

from charset_normalizer import from_bytes

from .translation import tr

# Without ASCII among them, a lone accent in UTF-8 is now and then taken for two of Windows'.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]
_JOINERS = "\u200c\u200d"  # Unseen, but part of the spelling of Persian and Indic names.


def text_of(content: bytes) -> str | None:
    """Read UTF-8, UTF-16 or Windows' Western encoding. Return None for anything else."""
    reading = from_bytes(content, cp_isolation=_ENCODINGS, threshold=0.5).best()
    return None if reading is None else str(reading)


def printable(text: str) -> str:
    """Replace control characters, and the stand-ins for a file name's undecodable bytes."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() or c in _JOINERS else " " if c.isspace() else "\ufffd" for c in text
    )


def listing(names: Iterable[str], most: int = 8) -> str:
    ordered = sorted(names)
    separator = "; " if any("," in name for name in ordered[:most]) else ", "
    named, rest = separator.join(ordered[:most]), len(ordered) - most
    return tr("{names} and {count:,} more", names=named, count=rest) if rest > 0 else named


def either(choices: Iterable[str]) -> str:
    first, *others = [*choices] or [""]
    return reduce(lambda a, b: tr("{first} or {second}", first=a, second=b), others, first)


def line_in(path: Path | str, line: int) -> str:
    return tr("{file}, line {line}", file=path, line=line)
