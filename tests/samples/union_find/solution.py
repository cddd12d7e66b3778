class UnionFind:
    def __init__(self, size: int) -> None:
        self._parent, self._size = list(range(size)), [1] * size
        self.count = size

    def find(self, item: int) -> int:
        while self._parent[item] != item:
            item = self._parent[item]
        return item

    def union(self, one: int, other: int) -> None:
        small, large = sorted(map(self.find, (one, other)), key=self._size.__getitem__)
        if small != large:
            self._parent[small] = large
            self._size[large] += self._size[small]
            self.count -= 1
