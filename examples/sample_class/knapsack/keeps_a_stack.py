def selections(weights, capacity):
    stack = [((), capacity)]
    while stack:
        taken, room = stack.pop()
        yield taken
        for i in range(taken[-1] + 1 if taken else 0, len(weights)):
            if weights[i] <= room:
                stack.append((taken + (i,), room - weights[i]))


def best_value(values, weights, capacity):
    return sum(values[i] for i in best_items(values, weights, capacity))


def best_items(values, weights, capacity):
    return max(selections(weights, capacity), key=lambda taken: sum(values[i] for i in taken))


def decision_nodes(weights, capacity):
    return sum(subset_nodes(weights[:n], capacity) for n in range(len(weights) + 1))


def subset_nodes(weights, capacity):
    return sum(1 for _ in selections(weights, capacity))
