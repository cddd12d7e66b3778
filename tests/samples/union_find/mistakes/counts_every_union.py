"""Does joining a set to itself leave fewer sets?"""
import solution


class UnionFind(solution.UnionFind):
    def union(self, one, other):
        self.count -= one != other and self.find(one) == self.find(other)
        super().union(one, other)
