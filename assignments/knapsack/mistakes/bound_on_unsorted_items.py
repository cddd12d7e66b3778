"""A bound may cut a branch only if it never underestimates what the branch can reach. Filling the
room with fractions of items gives such a bound for one order of the items only. Which?"""


def _best(values, weights, capacity):
    best = 0, []

    def bound(first, room):
        worth = 0
        for item in range(first, len(values)):
            if weights[item] > room:
                return worth + values[item] * room / weights[item]
            worth += values[item]
            room -= weights[item]
        return worth

    def search(item, room, worth, taken):
        nonlocal best
        if worth > best[0]:
            best = worth, taken
        if item == len(values) or worth + bound(item, room) <= best[0]:
            return
        if weights[item] <= room:
            search(item + 1, room - weights[item], worth + values[item], taken + [item])
        search(item + 1, room, worth, taken)

    search(0, capacity, 0, [])
    return best


def best_value(values, weights, capacity):
    return _best(values, weights, capacity)[0]


def best_items(values, weights, capacity):
    return _best(values, weights, capacity)[1]
