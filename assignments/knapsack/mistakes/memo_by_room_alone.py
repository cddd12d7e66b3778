"""The best that you can still gain depends on more than the room that is left. Can two different
situations share one key of your table?"""


def best_value(values, weights, capacity):
    memo = {}

    def best(item, room):
        if item == len(values):
            return 0
        if room not in memo:
            taking = 0
            if weights[item] <= room:
                taking = values[item] + best(item + 1, room - weights[item])
            memo[room] = max(taking, best(item + 1, room))
        return memo[room]

    return best(0, capacity)
