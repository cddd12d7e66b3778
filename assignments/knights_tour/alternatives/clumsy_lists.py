"""Lists for everything: it copies the path at each step, and searches it for each square."""

import random


def moves(rows, cols, square):
    found = []
    for down in [-2, -1, 1, 2]:
        for across in [-2, -1, 1, 2]:
            if abs(down) != abs(across):
                if square[0] + down in range(rows) and square[1] + across in range(cols):
                    found = found + [(square[0] + down, square[1] + across)]
    return found


def is_tour(rows, cols, path):
    answer = 1
    for row in range(rows):
        for col in range(cols):
            if path.count((row, col)) != 1:
                answer = 0
    for i in range(len(path) - 1):
        if path[i + 1] not in moves(rows, cols, path[i]):
            answer = 0
    if len(path) != rows * cols:
        answer = 0
    return answer


def has_closed_tour(rows, cols):
    if rows > cols:
        return has_closed_tour(cols, rows)
    if [rows, cols] in [[3, 4], [3, 6], [3, 8]] or rows == 1 or rows == 2 or rows == 4:
        return 0
    return 1 - rows * cols % 2


def tours(rows, cols, path):
    table = [[moves(rows, cols, (row, col)) for col in range(cols)] for row in range(rows)]
    paths = [path]
    while len(paths) > 0:
        path = paths.pop()
        if len(path) == rows * cols:
            yield path
        for square in table[path[-1][0]][path[-1][1]]:
            if square not in path:
                paths.append(path + [square])


def find_tour(rows, cols, start):
    for tour in tours(rows, cols, [start]):
        return [list(square) for square in tour]


def count_tours(rows, cols, start):
    return float(len(list(tours(rows, cols, [start]))))


def warnsdorff_choices(rows, cols, path):
    best, fewest = [], 9
    for square in moves(rows, cols, path[-1]):
        if square not in path:
            onward = len([s for s in moves(rows, cols, square) if s not in path])
            if onward < fewest:
                best, fewest = [], onward
            if onward == fewest:
                best.append(square)
    return best


def large_tour(rows, cols):
    path = [(0, 0)]
    while len(path) < rows * cols:
        choices = warnsdorff_choices(rows, cols, path)
        if len(choices) == 0:
            path = [(0, 0)]
        else:
            path = path + [random.choice(choices)]
    return path
