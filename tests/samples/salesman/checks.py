from grader import Check, Function, Quality
from .judges import length, visits_each_city
from .solution import tour


def cities(*sizes):
    return lambda r: [[(r.randrange(1000), r.randrange(1000)) for _ in range(n)] for n in sizes]


def bounds(case):
    return 1.6 * length(case, case.answer), 1.12 * length(case, case.answer)


checks = [
    Check("valid", "Visits each city once", generate=cities(*range(1, 9))),
    Quality("short", "Finds short tours", generate=cities(60, 70, 80), value=length, bounds=bounds),
]
functions = [Function(tour, checks, judge=visits_each_city)]
