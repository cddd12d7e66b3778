def best_value(values: list[int], weights: list[int], capacity: int) -> int:
    """Return the greatest total value of items whose total weight is at most the capacity."""
    best = [0] * (capacity + 1)
    for value, weight in zip(values, weights, strict=True):
        for room in range(capacity, weight - 1, -1):
            best[room] = max(best[room], best[room - weight] + value)
    return best[capacity]
