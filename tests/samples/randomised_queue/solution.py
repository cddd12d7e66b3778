import random


class RandomisedQueue:
    def __init__(self) -> None:
        self._items: list[int] = []

    def enqueue(self, item: int) -> None:
        self._items.append(item)

    def dequeue(self) -> int:
        items, place = self._items, self._place() if self._items else 0
        items[place], items[-1] = items[-1], items[place]
        return items.pop()

    def _place(self):
        return random.randrange(len(self._items))
