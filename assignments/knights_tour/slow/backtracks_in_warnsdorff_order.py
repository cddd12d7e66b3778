"""Backtracks, trying the square with the fewest onward moves first. It never starts again."""

from solution import moves


def large_tour(rows, cols):
    graph = {(r, c): moves(rows, cols, (r, c)) for r in range(rows) for c in range(cols)}
    path, visited = [], set()

    def free(square):
        return [other for other in graph[square] if other not in visited]

    def visit(square):
        path.append(square)
        visited.add(square)
        choices = sorted(free(square), key=lambda other: len(free(other)))
        if len(path) == len(graph) or any(visit(other) for other in choices):
            return True
        visited.remove(path.pop())
        return False

    visit((0, 0))
    return path
