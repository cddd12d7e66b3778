class Cache:
    def __init__(self, capacity: int) -> None:
        self._capacity, self._values = capacity, {}

    def __getitem__(self, key: int) -> int:
        self._values[key] = self._values.pop(key)
        return self._values[key]

    def __setitem__(self, key: int, value: int) -> None:
        self._values.pop(key, None)
        self._values[key] = value
        if len(self._values) > self._capacity:
            del self._values[next(iter(self._values))]

    def __len__(self) -> int:
        return len(self._values)
