class Table:
    """A map from whole numbers to words."""

    def __init__(self): self._items = {}
    def __setitem__(self, key, value): self._items[key] = value
    def __delitem__(self, key): del self._items[key]
    def __contains__(self, key): return key in self._items
    def __len__(self): return len(self._items)
    def key_set(self): return set(self._items)

    def __getitem__(self, key):
        """Raise KeyError if it is absent."""
        return self._items[key]
