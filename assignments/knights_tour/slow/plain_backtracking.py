"""Backtracks, trying the moves in a fixed order."""

from solution import moves


def large_tour(rows, cols):
    graph = {(r, c): moves(rows, cols, (r, c)) for r in range(rows) for c in range(cols)}
    path, visited = [], set()

    def visit(square):
        path.append(square)
        visited.add(square)
        if len(path) == len(graph) or any(visit(s) for s in graph[square] if s not in visited):
            return True
        visited.remove(path.pop())
        return False

    visit((0, 0))
    return path
