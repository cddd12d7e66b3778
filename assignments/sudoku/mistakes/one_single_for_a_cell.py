"""In a grid that cannot be solved, one cell can be the only home of two digits. Can your answer
hold both?"""

import solution


def hidden_singles(grid):
    digit_at = {(row, col): digit for row, col, digit in solution.hidden_singles(grid)}
    return [(*cell, digit) for cell, digit in digit_at.items()]
