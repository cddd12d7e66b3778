class Heap:
    """A priority queue of distinct items, least key first."""

    def __init__(self) -> None:
        self._entries: list[tuple[int, str]] = []
        self._places: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, item: str) -> bool:
        return item in self._places

    def push(self, item: str, key: int) -> None:
        """Add an item that is not in the heap."""
        assert item not in self._places
        self._entries.append((key, item))
        self._rise(len(self._entries) - 1)

    def decrease_key(self, item: str, key: int) -> None:
        """Give an item that is in the heap a lower key."""
        assert key < self._entries[self._places[item]][0]
        self._entries[self._places[item]] = key, item
        self._rise(self._places[item])

    def pop(self) -> str:
        """Remove and return the item of least key, and of those the least item.

        Raise IndexError if there is none.
        """
        last = self._entries.pop()
        _, item = self._entries[0] if self._entries else last
        del self._places[item]
        if self._entries:
            self._sink(last)
        return item

    def _put(self, place: int, entry: tuple[int, str]) -> None:
        self._entries[place], self._places[entry[1]] = entry, place

    def _rise(self, place: int) -> None:
        entry = self._entries[place]
        while place and entry < self._entries[parent := (place - 1) // 2]:
            self._put(place, self._entries[parent])
            place = parent
        self._put(place, entry)

    def _sink(self, entry: tuple[int, str]) -> None:
        entries, place = self._entries, 0
        while (child := 2 * place + 1) < len(entries):
            child += child + 1 < len(entries) and entries[child + 1] < entries[child]
            if entry < entries[child]:
                break
            self._put(place, entries[child])
            place = child
        self._put(place, entry)
