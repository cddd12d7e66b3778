"""Can the newest item be the one that is picked?"""
import random
import solution


class RandomisedQueue(solution.RandomisedQueue):
    def _place(self):
        return random.randrange(max(1, len(self._items) - 1))
