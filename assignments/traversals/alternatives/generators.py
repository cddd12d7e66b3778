"""Every answer is a generator. The searches use up the lists of neighbours as they go."""

from functools import partial


def _walk(steps, tree):
    for step in steps if tree else "":
        if step == "V":
            yield tree[1]
        else:
            yield from _walk(steps, tree[0] if step == "L" else tree[2])


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
pre_order_rl = partial(_walk, "VRL")
in_order_rl = partial(_walk, "RVL")
post_order_rl = partial(_walk, "RLV")


def _depth_first(neighbours, on_entry):
    top = len(neighbours)
    neighbours.append(list(range(top)))
    for row in neighbours:
        row.reverse()
    unvisited, path = set(range(top)), [top]
    while path != [top] or neighbours[top]:
        if not neighbours[path[-1]]:
            node = path.pop()
            if not on_entry:
                yield node
        elif (node := neighbours[path[-1]].pop()) in unvisited:
            unvisited.remove(node)
            path.append(node)
            if on_entry:
                yield node


def dfs_order(neighbours):
    return _depth_first(neighbours, True)


def dfs_post_order(neighbours):
    return _depth_first(neighbours, False)


def bfs_order(neighbours):
    for start in range(len(neighbours)):
        queue = [start]
        for node in queue:
            if neighbours[node] is not None:
                queue += neighbours[node]
                neighbours[node] = None
                yield node
