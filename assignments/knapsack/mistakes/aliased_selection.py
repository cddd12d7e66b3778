"""Assigning a list does not copy it. What happens to the best selection that you saved, once the
search goes on and undoes its steps?"""


def best_items(values, weights, capacity):
    taken, best, best_worth = [], [], 0

    def search(first, room, worth):
        nonlocal best, best_worth
        if worth > best_worth:
            best, best_worth = taken, worth
        for item in range(first, len(values)):
            if weights[item] <= room:
                taken.append(item)
                search(item + 1, room - weights[item], worth + values[item])
                taken.pop()

    search(0, capacity, 0)
    return best
