"""Does your tour still hold every city when there are only two?"""
import solution


def tour(points):
    return [0] if len(points) == 2 else solution.tour(points)
