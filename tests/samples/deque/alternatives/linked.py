class Walk:
    def __init__(self, end):
        self.end = self.at = end

    def __next__(self):
        if self.at[2] is self.end:
            raise StopIteration
        self.at = self.at[2]
        return self.at[1]


class Deque:
    def __init__(self):
        self.end = [None, None, None]
        self.end[0] = self.end[2] = self.end

    def insert(self, before, item):
        before[2][0] = before[2] = [before, item, before[2]]

    def add_first(self, item):
        self.insert(self.end, item)

    def add_last(self, item):
        self.insert(self.end[0], item)

    def remove_last(self):
        if self.is_empty:
            raise IndexError
        before, item, _ = self.end[0]
        before[2], self.end[0] = self.end, before
        return item

    def extend(self, other):
        for item in other:
            self.add_last(item)

    @property
    def is_empty(self):
        return self.end[2] is self.end

    def __iter__(self):
        return Walk(self.end)
