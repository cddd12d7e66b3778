def guess(most: int, is_at_most) -> int:
    low, high = 1, most
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if is_at_most(middle) else (middle + 1, high)
    return low
