"""Right, but each pop looks at every item."""


class Heap(dict):
    push = decrease_key = dict.__setitem__

    def pop(self):
        if not self:
            raise IndexError("the heap is empty")
        item = min(self, key=lambda item: (self[item], item))
        del self[item]
        return item
