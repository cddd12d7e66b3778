"""Two loops over one deque each need a position of their own."""
import solution


class Deque(solution.Deque):
    def __iter__(self):
        self._walk = iter(self._items)
        return self

    def __next__(self):
        return next(self._walk)
