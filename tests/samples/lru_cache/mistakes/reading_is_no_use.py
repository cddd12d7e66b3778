"""Does reading a key make it the most recently used?"""
import solution


class Cache(solution.Cache):
    def __getitem__(self, key):
        return self._values[key]
