"""Two paths can cover the same squares and end in different places. Do you remember a count by the
visited squares alone?"""

import _knight


def count_tours(rows, cols, start):
    graph = {(r, c): _knight.free_moves(rows, cols, (r, c)) for r in range(rows) for c in range(cols)}
    known = {frozenset(graph): 1}

    def count_from(square, visited):
        if visited not in known:
            free = [other for other in graph[square] if other not in visited]
            known[visited] = sum(count_from(other, visited | {other}) for other in free)
        return known[visited]

    return count_from(start, frozenset([start]))
