"""Which of two inputs is the smaller."""

from .codec import decode, levels


def size_of(args: str) -> tuple[int, float]:
    """Order inputs as a reader would: by how many values they hold, then by how large those are."""
    parts = [part for level in levels(decode(args)) for part in level]
    count = len(parts) + sum(len(part) for part in parts if type(part) in (str, bytes))
    numbers = (abs(part) for part in parts if type(part) in (int, float) and part == part)
    return count, sum(min(number, 1e18) for number in numbers)
