"""The best value so far belongs to one knapsack. Where is it set back before the next?"""

best = 0


def _search(values, weights, room, first, worth):
    global best
    best = max(best, worth)
    for item in range(first, len(values)):
        if weights[item] <= room:
            _search(values, weights, room - weights[item], item + 1, worth + values[item])


def best_value(values, weights, capacity):
    _search(values, weights, capacity, 0, 0)
    return best
