"""Clumsy: rebuilds the tree from its marks, climbs by powers of two, and factorises each
divisor."""

from collections import Counter


def _orders(children, node):
    before, after = [node], []
    for child in children[node]:
        entered, left = _orders(children, child)
        before, after = before + entered, after + left
    return before, after + [node]


def pre_marks(children, root):
    return [_orders(children, root)[0].index(node) + 1 for node in range(len(children))]


def post_marks(children, root):
    return [_orders(children, root)[1].index(node) + 1 for node in range(len(children))]


def _path_to(pre, post, target):
    path = []
    for mark in range(1, pre[target] + 1):
        node = pre.index(mark)
        while path and post[path[-1]] < post[node]:
            path.pop()
        path.append(node)
    return path


def is_ancestor(pre, post, u, v):
    return u in _path_to(pre, post, v)


def is_left_of(pre, post, u, v):
    for above_u, above_v in zip(_path_to(pre, post, u), _path_to(pre, post, v)):
        if above_u != above_v:
            return pre[above_u] < pre[above_v]
    return False


def ancestor_queries(children, root, queries):
    parent, depth, order = [root] * len(children), [0] * len(children), [root]
    for node in order:
        for child in children[node]:
            parent[child], depth[child] = node, depth[node] + 1
            order.append(child)
    jumps = [parent]
    for _ in range(max(depth).bit_length()):
        jumps.append([jumps[-1][node] for node in jumps[-1]])
    answers = []
    for u, v in queries:
        gap = max(depth[v] - depth[u], 0)
        for power in range(gap.bit_length()):
            if gap >> power & 1:
                v = jumps[power][v]
        answers.append(u == v)
    return answers


def _factors(number):
    factors, prime = Counter(), 2
    while prime * prime <= number:
        if number % prime == 0:
            factors[prime] += 1
            number //= prime
        else:
            prime += 1
    factors[number] += 1
    return factors


def divisible_by_all(divisors, numbers):
    powers = Counter()
    for divisor in divisors:
        powers |= _factors(divisor)
    return [all(n % prime**power == 0 for prime, power in powers.items()) for n in numbers]
