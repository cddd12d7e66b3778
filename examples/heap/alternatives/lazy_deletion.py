"""Right: an entry that is out of date stays in the heap, and is passed over when it comes up."""

from heapq import heappop, heappush


class Heap(dict):
    def __init__(self):
        self.entries = []

    def push(self, item, key):
        self[item] = key
        heappush(self.entries, (key, item))

    decrease_key = push

    def pop(self):
        while True:
            key, item = heappop(self.entries)
            if self.get(item) == key:
                del self[item]
                return item
