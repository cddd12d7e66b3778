"""A node can be nearer the root than v, and be left after it, and still be in another branch. What
else must be true of an ancestor?"""

import solution


def ancestor_queries(children, root, queries):
    post, depth, order = solution.post_marks(children, root), {root: 0}, [root]
    for node in order:
        order += children[node]
        depth |= dict.fromkeys(children[node], depth[node] + 1)
    return [u == v or (depth[u] < depth[v] and post[u] > post[v]) for u, v in queries]
