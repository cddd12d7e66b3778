"""A penalty for overfilling works only if no amount of value can make up for it. How much can one
item be worth?"""


def best_value(values, weights, capacity):
    if capacity < 0:
        return -999
    if not values:
        return 0
    taking = values[0] + best_value(values[1:], weights[1:], capacity - weights[0])
    return max(taking, best_value(values[1:], weights[1:], capacity))
