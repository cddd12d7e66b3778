"""The tests say whether the work is right. This adds what they cannot: whether it is fast."""

from frontier import EmptyFrontier, Frontier

from grader import Class, Efficiency


def many_items(random):
    pushes = [("push", number, random.random()) for number in range(30_000)]
    return {"30,000 items": pushes + [("pop",)] * 30_000}


checks = [Efficiency("large", "Is fast on 30,000 items", generate=many_items, seconds=1.5)]
functions = [Class(Frontier, checks, raises=EmptyFrontier)]
