from collections import deque


class Queue:
    """A first-in, first-out queue."""

    def __init__(self) -> None:
        self._items: deque[int] = deque()

    def add(self, item: int) -> None:
        """Put an item at the back."""
        self._items.append(item)

    def remove(self) -> int:
        """Take the item at the front, and return it. Raise IndexError if there is none."""
        return self._items.pop()

    def __len__(self) -> int:
        return len(self._items)
# Another.
