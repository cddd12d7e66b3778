"""Take or leave each item, by plain recursion."""


def best_value(values, weights, capacity):
    def best(item, room):
        if item == len(values):
            return 0
        leaving = best(item + 1, room)
        if weights[item] > room:
            return leaving
        return max(leaving, values[item] + best(item + 1, room - weights[item]))

    return best(0, capacity)


def best_items(values, weights, capacity):
    def best(item, room):
        if item == len(values):
            return 0, []
        best_worth, best_taken = best(item + 1, room)
        if weights[item] <= room:
            worth, taken = best(item + 1, room - weights[item])
            if worth + values[item] > best_worth:
                return worth + values[item], [item] + taken
        return best_worth, best_taken

    return best(0, capacity)[1]


def decision_nodes(weights, capacity):
    def count(item, room):
        if item == len(weights):
            return 1
        nodes = 1 + count(item + 1, room)
        if weights[item] <= room:
            nodes += count(item + 1, room - weights[item])
        return nodes

    return count(0, capacity)


def subset_nodes(weights, capacity):
    def count(first, room):
        nodes = 1
        for item in range(first, len(weights)):
            if weights[item] <= room:
                nodes += count(item + 1, room - weights[item])
        return nodes

    return count(0, capacity)
