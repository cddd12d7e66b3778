class UnionFind:
    def __init__(self, size):
        self.sets = [[item] for item in range(size)]
        self.least = {id(members): members[0] for members in self.sets}

    @property
    def count(self):
        return len(self.least)

    def find(self, item):
        return self.least[id(self.sets[item])]

    def union(self, one, other):
        small, large = sorted((self.sets[one], self.sets[other]), key=len)
        if small is not large:
            self.least[id(large)] = min(self.least[id(large)], self.least.pop(id(small)))
            large += small
            for item in small:
                self.sets[item] = large
