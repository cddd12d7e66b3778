"""Works from sizes and depths, with no depth-first walk. Answers are tuples, with 1 and 0 for yes
and no."""


def _layout(children, root):
    order, size = [root], [1] * len(children)
    for node in order:
        order += children[node]
    for node in reversed(order):
        size[node] += sum(size[child] for child in children[node])
    first, depth = {root: 1}, {root: 0}
    for node in order:
        mark = first[node] + 1
        for child in children[node]:
            first[child], depth[child] = mark, depth[node] + 1
            mark += size[child]
    return first, size, depth


def pre_marks(children, root):
    first, _, _ = _layout(children, root)
    return tuple(first[node] for node in range(len(children)))


def post_marks(children, root):
    first, size, depth = _layout(children, root)
    return tuple(first[node] + size[node] - 1 - depth[node] for node in range(len(children)))


def _size(pre, post, u):
    return sum(1 for entered, left in zip(pre, post) if entered >= pre[u] and left <= post[u])


def is_ancestor(pre, post, u, v):
    return int(0 <= pre[v] - pre[u] < _size(pre, post, u))


def is_left_of(pre, post, u, v):
    return int(pre[v] >= pre[u] + _size(pre, post, u))


def ancestor_queries(children, root, queries):
    first, size, _ = _layout(children, root)
    return tuple(int(first[v] in range(first[u], first[u] + size[u])) for u, v in queries)


def divisible_by_all(divisors, numbers):
    distinct = set(divisors)
    return tuple(int(all(number % divisor == 0 for divisor in distinct)) for number in numbers)
