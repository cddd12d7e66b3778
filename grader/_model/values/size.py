"""Which of two inputs is the smaller."""

import re

from .codec import TABLE, decode, levels
from .objects import parts as every_part

# Lines of text, as a program reads, are measured as the words and numbers in them.
_INTEGER, _MAX_READ = re.compile(r"-?[0-9]{1,18}"), 100_000
_DIGITS = re.compile(r"[0-9]+")
_ONLY_INTEGERS = re.compile(r'(?:[][,}-]++|[0-9]{1,18}+(?![0-9])|\{"t":|null)*+')


def size_of(args: str) -> tuple[int, float]:
    """Order inputs as a reader would: by how many values they hold, then by how large those are."""
    if _ONLY_INTEGERS.fullmatch(args):  # As most are. This gives the same, several times sooner.
        numbers = _DIGITS.findall(args)
        return len(numbers) + args.count("[") + args.count("null"), sum(map(int, numbers))
    value = decode(args)
    if args.endswith('\\n"]') and len(value) == 1 and len(args) < _MAX_READ:
        value = [int(word) if _INTEGER.fullmatch(word) else word for word in value[0].split()]
    parts = [*every_part(value)] if TABLE in args else [p for level in levels(value) for p in level]
    count = len(parts) + sum(len(part) for part in parts if type(part) in (str, bytes))
    sizes = (abs(part) for part in parts if type(part) in (int, float) and part == part)
    return count, sum(_weight(min(number, 1e18)) for number in sizes)


def _weight(number: float) -> float:
    """1.0 is plainer than 0.5, and both than 5.96e-08, on which a failure looks like rounding."""
    if number == int(number):
        return number
    return number + 1_000 * len(repr(number)) + (100_000 if number < 0.001 else 0)
