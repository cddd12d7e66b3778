"""Which of two inputs is the smaller."""

import re

from .codec import TABLE, decode, levels
from .objects import parts as every_part

# Lines of text, as a program reads, are measured as the words and numbers in them.
_INTEGER, _MAX_READ = re.compile(r"-?[0-9]{1,18}"), 100_000


def size_of(args: str) -> tuple[int, float]:
    """Order inputs as a reader would: by how many values they hold, then by how large those are."""
    value = decode(args)
    if args.endswith('\\n"]') and len(value) == 1 and len(args) < _MAX_READ:
        value = [int(word) if _INTEGER.fullmatch(word) else word for word in value[0].split()]
    parts = [*every_part(value)] if TABLE in args else [p for level in levels(value) for p in level]
    count = len(parts) + sum(len(part) for part in parts if type(part) in (str, bytes))
    numbers = (abs(part) for part in parts if type(part) in (int, float) and part == part)
    return count, sum(min(number, 1e18) for number in numbers)
