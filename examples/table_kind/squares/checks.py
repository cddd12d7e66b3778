from table_kind.authoring import ByHand

from grader import Check


def square(n):
    return n * n


functions = [ByHand(square, [Check("small", "Squares small numbers", sweep=range(4))])]
