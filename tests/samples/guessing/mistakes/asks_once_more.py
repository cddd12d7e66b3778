"""When one number is left, is there anything to ask?"""
import solution


def guess(most, is_at_most):
    number = solution.guess(most, is_at_most)
    return is_at_most(number) and number
