"""A default argument is made once, not once for each call. What is in your table when a second,
different knapsack arrives?"""


def best_value(values, weights, capacity, item=0, memo={}):
    if item == len(values):
        return 0
    if (item, capacity) not in memo:
        best = best_value(values, weights, capacity, item + 1)
        if weights[item] <= capacity:
            rest = best_value(values, weights, capacity - weights[item], item + 1)
            best = max(best, values[item] + rest)
        memo[item, capacity] = best
    return memo[item, capacity]
