"""Does `union` link the two roots, or the two items?"""
import solution


class UnionFind(solution.UnionFind):
    def union(self, one, other):
        if self.find(one) != self.find(other):
            self._parent[one] = self.find(other)
            self.count -= 1
