"""The definitions, written out as a textbook would."""

from math import gcd


def pre_marks(children, root):
    marks = [None] * len(children)
    clock = 0

    def visit(node):
        nonlocal clock
        clock += 1
        marks[node] = clock
        for child in children[node]:
            visit(child)

    visit(root)
    return marks


def post_marks(children, root):
    marks = [None] * len(children)
    clock = 0

    def visit(node):
        nonlocal clock
        for child in children[node]:
            visit(child)
        clock += 1
        marks[node] = clock

    visit(root)
    return marks


def is_ancestor(pre, post, u, v):
    return pre[u] <= pre[v] and post[u] >= post[v]


def is_left_of(pre, post, u, v):
    return pre[u] < pre[v] and post[u] < post[v]


def ancestor_queries(children, root, queries):
    pre, post = pre_marks(children, root), post_marks(children, root)
    return [is_ancestor(pre, post, u, v) for u, v in queries]


def divisible_by_all(divisors, numbers):
    multiple = 1
    for divisor in divisors:
        multiple = multiple * divisor // gcd(multiple, divisor)
    return [number % multiple == 0 for number in numbers]
