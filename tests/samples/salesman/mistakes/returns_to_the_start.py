"""List each city once: the way back to the first is understood."""
import solution


def tour(points):
    return solution.tour(points) + [0]
