"""Copies a whole board for each queen, and looks for attacks square by square."""

import itertools

DIRECTIONS = [(-1, 0), (-1, -1), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def under_attack(board, row, col):
    n = len(board)
    for down, across in DIRECTIONS:
        r = row + down
        c = col + across
        while r >= 0 and r < n and c >= 0 and c < n:
            if board[r][c] == "Q":
                return True
            r = r + down
            c = c + across
    return False


def is_solution(columns):
    board = [["Q" if c == col else "." for c in range(len(columns))] for col in columns]
    answer = 1
    for row in range(len(columns)):
        if under_attack(board, row, columns[row]):
            answer = 0
    return answer


def fill(board, row, queens, found, enough):
    if row == len(board):
        found.append(tuple(line.index("Q") for line in board))
        return
    for col in range(len(board)):
        allowed = len(found) != enough
        for square in queens:
            if square[0] == row and square[1] != col:
                allowed = False
        if allowed and not under_attack(board, row, col):
            copy = [line[:] for line in board]
            copy[row][col] = "Q"
            fill(copy, row + 1, queens, found, enough)


def search(n, queens, enough=None):
    found = []
    fill([["."] * n for _ in range(n)], 0, queens, found, enough)
    return found


def solve(n):
    found = search(n, [], 1)
    if len(found) > 0:
        return found[0]


def count_solutions(n):
    return float(len(search(n, [])))


def count_completions(n, queens):
    return len(search(n, queens))


def search_nodes(n, attempt):
    nodes = []
    for k in range(n + 1):
        if attempt == 1:
            nodes += itertools.combinations(range(n * n - n + k), k)
        elif attempt == 2:
            nodes += itertools.product(range(n), repeat=k)
        else:
            for p in itertools.permutations(range(n), k):
                pairs = itertools.combinations(range(k), 2)
                if attempt == 3 or all(abs(p[i] - p[j]) != j - i for i, j in pairs):
                    nodes.append(p)
    return len(nodes)
