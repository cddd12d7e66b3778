"""With nothing asked there is nothing to answer, but the result is still a sequence. What do you
return then?"""

import solution


def ancestor_queries(children, root, queries):
    if queries:
        return solution.ancestor_queries(children, root, queries)


def divisible_by_all(divisors, numbers):
    if numbers:
        return solution.divisible_by_all(divisors, numbers)
