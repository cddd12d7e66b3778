"""Can the secret be the largest number?"""
import solution


def guess(most, is_at_most):
    return solution.guess(most - 1, is_at_most)
