"""Your search finds the right value, but its list keeps items from branches that it has left.
What must happen to the list on the way back?"""


def best_items(values, weights, capacity):
    flags, best, best_worth = [False] * len(values), [], 0

    def search(first, room, worth):
        nonlocal best, best_worth
        if worth > best_worth:
            best, best_worth = [item for item, flag in enumerate(flags) if flag], worth
        for item in range(first, len(values)):
            if weights[item] <= room:
                flags[item] = True
                search(item + 1, room - weights[item], worth + values[item])

    search(0, capacity, 0)
    return best
