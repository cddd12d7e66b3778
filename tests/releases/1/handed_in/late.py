

def find_pair(numbers: list[int], target: int) -> tuple[int, int] | None:
    """Return two different indices whose numbers add up to `target`, or None."""
    index_of: dict[int, int] = {}
    for index, number in enumerate(numbers):
        if target - number in index_of:
            return index_of[target - number], index
        index_of[number] = index
    return None
# Late.
