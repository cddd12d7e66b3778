"""A bound may cut a branch only if it never underestimates what the branch can reach. Can the
rest of the items do better than a greedy choice of whole ones?"""


def best_value(values, weights, capacity):
    items = sorted(zip(values, weights), key=lambda item: -item[0] / (item[1] or 1e-9))
    best = 0

    def bound(first, room):
        worth = 0
        for value, weight in items[first:]:
            if weight <= room:
                worth, room = worth + value, room - weight
        return worth

    def search(first, room, worth):
        nonlocal best
        best = max(best, worth)
        for index in range(first, len(items)):
            value, weight = items[index]
            if weight <= room and worth + value + bound(index + 1, room - weight) > best:
                search(index + 1, room - weight, worth + value)

    search(0, capacity, 0)
    return best
