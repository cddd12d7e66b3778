class Deque:
    def __init__(self) -> None:
        self._items: list[int] = []

    def add_first(self, item: int) -> None:
        self._items = [item, *self._items]

    def add_last(self, item: int) -> None:
        self._items = [*self._items, item]

    def remove_last(self) -> int:
        last, self._items = self._items[-1], self._items[:-1]
        return last

    def extend(self, other: "Deque") -> None:
        self._items = self._items + other._items

    @property
    def is_empty(self) -> bool:
        return not self._items

    def __iter__(self):
        return iter(self._items)
