from itertools import pairwise


class Problem:
    """A search problem. It counts how many states have been expanded."""

    def __init__(self, start):
        self.start, self.expanded = start, 0

    def is_goal(self, state):
        raise NotImplementedError

    def moves(self, state):
        raise NotImplementedError

    def estimate(self, state):
        """Never more than the cost of reaching a goal from this state."""
        return 0

    def successors(self, state):
        """List each (state, cost) that is one step away."""
        self.expanded += 1
        return list(self.moves(state))

    def cost_of(self, path):
        """Give the cost of a list of states, or None if it does not lead from start to goal."""
        if not path or path[0] != self.start or not self.is_goal(path[-1]):
            return None
        costs = [dict(self.moves(here)).get(there) for here, there in pairwise(path)]
        return None if None in costs else sum(costs)
