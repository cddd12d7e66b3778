"""Answers the queries during a single walk, which uses up the lists of children. Answers are
generators or deques."""

from collections import defaultdict, deque
from functools import reduce
from math import gcd


def _walk(children, root):
    stack = [(root, True)]
    while stack:
        node, entering = stack.pop()
        yield node, entering
        if entering:
            stack.append((node, False))
            while children[node]:
                stack.append((children[node].pop(), True))


def _marks(children, root, on_entry):
    order = [node for node, entering in _walk(children, root) if entering == on_entry]
    return (mark for _, mark in sorted(zip(order, range(1, len(order) + 1))))


def pre_marks(children, root):
    return _marks(children, root, True)


def post_marks(children, root):
    return _marks(children, root, False)


def is_ancestor(pre, post, u, v):
    return not (pre[v] < pre[u] or post[v] > post[u])


def is_left_of(pre, post, u, v):
    return pre[u] < pre[v] and not is_ancestor(pre, post, u, v)


def ancestor_queries(children, root, queries):
    asked, answers, path = defaultdict(list), {}, set()
    for u, v in queries:
        asked[v].append(u)
    for node, entering in _walk(children, root):
        if entering:
            path.add(node)
            for u in asked[node]:
                answers[u, node] = u in path
        else:
            path.remove(node)
    return deque(answers[query] for query in queries)


def divisible_by_all(divisors, numbers):
    multiple = reduce(lambda a, b: a // gcd(a, b) * b, sorted(divisors), 1)
    for number in numbers:
        yield gcd(number, multiple) == multiple
