"""Does a new value for an old key make it the most recently used?"""
import solution


class Cache(solution.Cache):
    def __setitem__(self, key, value):
        if key in self._values:
            self._values[key] = value
        else:
            super().__setitem__(key, value)
