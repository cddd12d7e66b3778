"""Prunes by colour and by symmetry, and mends a stuck path by turning its tail round."""

import random
from functools import cache

JUMPS = [jump * 1j**turn for jump in (1 + 2j, 2 + 1j) for turn in range(4)]


@cache
def moves(rows, cols, square):
    ends = (complex(*square) + jump for jump in JUMPS)
    return tuple((int(z.real), int(z.imag)) for z in ends if -1 < z.real < rows and -1 < z.imag < cols)


def is_tour(rows, cols, path):
    free = {(row, col) for row in range(rows) for col in range(cols)}
    while path:
        square = path.pop()
        if square not in free or (path and path[-1] not in moves(rows, cols, square)):
            return False
        free.remove(square)
    return not free


def has_closed_tour(rows, cols):
    sides = {rows, cols}
    return not (rows & cols & 1 or sides & {1, 2, 4} or sides in ({3, 6}, {3, 8}))


def tours(rows, cols, start):
    if rows * cols % 2 and sum(start) % 2:
        return
    if (rows == 4 and start[0] in (1, 2)) or (cols == 4 and start[1] in (1, 2)):
        return
    stack = [(start,)]
    while stack:
        path = stack.pop()
        if len(path) == rows * cols:
            yield path
        stack += [path + (s,) for s in moves(rows, cols, path[-1]) if s not in path]


def find_tour(rows, cols, start):
    return next(tours(rows, cols, start), None)


@cache
def count_from_first_quarter(rows, cols, row, col):
    return sum(1 for _ in tours(rows, cols, (row, col)))


def count_tours(rows, cols, start):
    row, col = start
    return count_from_first_quarter(rows, cols, min(row, rows - 1 - row), min(col, cols - 1 - col))


def ranked(rows, cols, square, visited):
    def free(square):
        return [other for other in moves(rows, cols, square) if other not in visited]

    return sorted((len(free(other)), other) for other in free(square))


def warnsdorff_choices(rows, cols, path):
    choices = ranked(rows, cols, path[-1], path)
    return (square for onward, square in choices if onward == choices[0][0])


def large_tour(rows, cols):
    path = [(rows - 1, cols - 1)]
    visited = set(path)
    while len(path) < rows * cols:
        if choices := ranked(rows, cols, path[-1], visited):
            path.append(choices[0][1])
            visited.add(path[-1])
        elif random.random() < 0.1:
            path.reverse()
        else:
            pivot = path.index(random.choice(moves(rows, cols, path[-1])))
            path[pivot + 1 :] = path[:pivot:-1]
    return path
