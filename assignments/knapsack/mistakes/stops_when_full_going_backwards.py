"""A full knapsack is not always the end of the search. Which items still fit when there is no
room left?"""


def best_value(values, weights, capacity):
    if not values or capacity == 0:
        return 0
    leaving = best_value(values[:-1], weights[:-1], capacity)
    room = capacity - weights[-1]
    if room < 0:
        return leaving
    return max(leaving, values[-1] + best_value(values[:-1], weights[:-1], room))
