from heapq import heappop, heappush


class EmptyFrontier(LookupError):
    """Raised on taking from a frontier that holds nothing."""


class Frontier:
    """Gives back the item with the least priority. Of equals, the oldest comes first."""

    def __init__(self):
        self._heap, self._pushed = [], 0

    def __len__(self):
        return len(self._heap)

    def push(self, item, priority):
        self._pushed += 1
        heappush(self._heap, (priority, self._pushed, item))

    def pop(self):
        if not self._heap:
            raise EmptyFrontier("the frontier is empty")
        return heappop(self._heap)[2]
