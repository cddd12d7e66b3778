"""Right, but each pop looks at every item."""


class Frontier:
    def __init__(self):
        self.pairs = []

    def __len__(self):
        return len(self.pairs)

    def push(self, item, priority):
        self.pairs.append((priority, item))

    def pop(self):
        if not self.pairs:
            raise EmptyFrontier
        return self.pairs.pop(min(range(len(self.pairs)), key=lambda i: self.pairs[i][0]))[1]
