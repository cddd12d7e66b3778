"""Rounding gives the two ends half the chance of the places between them."""
import random
import solution


class RandomisedQueue(solution.RandomisedQueue):
    def _place(self):
        return round(random.random() * (len(self._items) - 1))
