"""You list a node's neighbours together, but then follow the first of them all the way down. Every
node two edges away must come before any that is three away."""

from _searches import from_each


def _below(neighbours, current, seen):
    met = [node for node in dict.fromkeys(neighbours[current]) if node not in seen]
    seen.update(met)
    return sum((_below(neighbours, node, seen) for node in met), met)


def _spreading(neighbours, start, seen):
    seen.add(start)
    return [start] + _below(neighbours, start, seen)


def bfs_order(neighbours):
    return from_each(range(len(neighbours)), _spreading, neighbours)
