import unittest

from frontier import EmptyFrontier, Frontier


class TestFrontier(unittest.TestCase):
    def setUp(self):
        self.frontier = Frontier()

    def test_pops_the_least_first(self):
        for item, priority in ("b", 2), ("a", 1), ("c", 3):
            self.frontier.push(item, priority)
        self.assertEqual([self.frontier.pop() for _ in range(3)], ["a", "b", "c"])

    def test_never_compares_the_items(self):
        self.frontier.push({"name": "old"}, 1)
        self.frontier.push({"name": "new"}, 1)
        self.assertEqual(self.frontier.pop(), {"name": "old"})

    def test_an_empty_frontier_cannot_pop(self):
        with self.assertRaises(EmptyFrontier):
            self.frontier.pop()
