from collections import OrderedDict


class Cache(OrderedDict):
    def __init__(self, capacity):
        self.capacity = capacity

    def __getitem__(self, key):
        self.move_to_end(key)
        return super().__getitem__(key)

    def __setitem__(self, key, value):
        super().__setitem__(key, value)
        self.move_to_end(key)
        if len(self) > self.capacity:
            del self[next(iter(self))]
