"""Prunes as it places, but compares every pair of queens again each time. It counts in a global."""

import random

total = 0


def is_solution(columns):
    for i in range(len(columns)):
        for j in range(i + 1, len(columns)):
            if columns[i] == columns[j] or abs(columns[i] - columns[j]) == abs(i - j):
                return False
    return True


def solve(n):
    stack = [[]]
    while stack:
        columns = stack.pop()
        if len(columns) == n:
            return columns
        for col in random.sample(range(n), n):
            if is_solution(columns + [col]):
                stack.append(columns + [col])
    return None


def place(n, columns, queens):
    global total
    for row, col in queens:
        if row < len(columns) and columns[row] != col:
            return
    if len(columns) == n:
        total += 1
        return
    for col in range(n):
        columns.append(col)
        if is_solution(columns):
            place(n, columns, queens)
        columns.pop()


def count_completions(n, queens):
    global total
    total = 0
    place(n, [], queens)
    return total


def count_solutions(n):
    return count_completions(n, [])


def search_nodes(n, attempt):
    nodes = [[]]
    for node in nodes:
        if len(node) == n:
            continue
        for choice in range(1, (n * n if attempt == 1 else n) + 1):
            if attempt == 1 and (choice <= max(node, default=0) or n * n - choice < n - len(node) - 1):
                continue
            if attempt == 3 and choice in node or attempt == 4 and not is_solution(node + [choice]):
                continue
            nodes.append(node + [choice])
    return len(nodes)
