"""`extend` must leave the other deque as it was."""
import solution


class Deque(solution.Deque):
    def extend(self, other):
        super().extend(other)
        other._items = []
