"""Your pieces behave like rooks. Giving each a row and a column of its own is not enough: along
which other lines does a queen attack?"""

from math import factorial


def is_solution(columns):
    return len(set(columns)) == len(columns)


def count_solutions(n):
    return factorial(n)
