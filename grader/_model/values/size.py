"""Which of two inputs is the smaller."""

from .codec import TABLE, decode, levels
from .objects import parts as every_part


def size_of(args: str) -> tuple[int, float]:
    """Order inputs as a reader would: by how many values they hold, then by how large those are."""
    value = decode(args)
    parts = [*every_part(value)] if TABLE in args else [p for level in levels(value) for p in level]
    count = len(parts) + sum(len(part) for part in parts if type(part) in (str, bytes))
    numbers = (abs(part) for part in parts if type(part) in (int, float) and part == part)
    return count, sum(min(number, 1e18) for number in numbers)
