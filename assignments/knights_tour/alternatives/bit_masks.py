"""Squares as bits. It merges paths that have the same end and the same squares, level by level."""

from collections import Counter, deque
from functools import cache
from random import Random


@cache
def graph(rows, cols):
    return [
        [
            r * cols + c
            for r in range(max(0, row - 2), min(rows, row + 3))
            for c in range(max(0, col - 2), min(cols, col + 3))
            if (r - row) ** 2 + (c - col) ** 2 == 5
        ]
        for row in range(rows)
        for col in range(cols)
    ]


def moves(rows, cols, square):
    return {divmod(other, cols) for other in graph(rows, cols)[square[0] * cols + square[1]]}


def is_tour(rows, cols, path):
    if sorted(path) != [divmod(number, cols) for number in range(rows * cols)]:
        return False
    return all(b in moves(rows, cols, a) for a, b in zip(path, path[1:]))


def has_closed_tour(rows, cols):
    if 3 in (rows, cols):
        return rows * cols % 2 == 0 and rows * cols >= 30
    return rows * cols % 2 == 0 and rows > 4 and cols > 4


def levels(rows, cols, start):
    first, near = start[0] * cols + start[1], graph(rows, cols)
    found = [Counter([(first, 1 << first)])]
    for _ in range(rows * cols - 1):
        level = Counter()
        for (end, used), ways in found[-1].items():
            for other in near[end]:
                if not used >> other & 1:
                    level[other, used | 1 << other] = level.get((other, used | 1 << other), 0) + ways
        found.append(level)
    return found


def find_tour(rows, cols, start):
    tour, used, ends = deque(), (1 << rows * cols) - 1, range(rows * cols)
    for level in reversed(levels(rows, cols, start)):
        end = next((end for end in ends if (end, used) in level), None)
        if end is None:
            return None
        tour.appendleft(divmod(end, cols))
        used, ends = used ^ 1 << end, graph(rows, cols)[end]
    return tour


def count_tours(rows, cols, start):
    return sum(levels(rows, cols, start)[-1].values())


def warnsdorff_choices(rows, cols, path):
    by_onward = {}
    for square in moves(rows, cols, path[-1]) - set(path):
        by_onward.setdefault(len(moves(rows, cols, square) - set(path)), set()).add(square)
    return by_onward[min(by_onward)] if by_onward else set()


def large_tour(rows, cols):
    """Restarts from any square at all, even one of the wrong colour."""
    near, random = graph(rows, cols), Random(1)
    while True:
        path = [random.randrange(rows * cols)]
        free, onward = set(range(rows * cols)), [len(others) for others in near]
        while True:
            free.remove(path[-1])
            choices = [other for other in near[path[-1]] if other in free]
            if not choices:
                break
            for other in choices:
                onward[other] -= 1
            path.append(min(choices, key=lambda other: onward[other] + random.random()))
        if not free:
            return (divmod(number, cols) for number in path)
