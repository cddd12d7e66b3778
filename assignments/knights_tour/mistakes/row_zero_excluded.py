"""Your knight never lands in the top row or the left column. Is 0 on the board?"""

import _knight


def moves(rows, cols, square):
    return [(row, col) for row, col in _knight.jumps_from(square) if 0 < row < rows and 0 < col < cols]
