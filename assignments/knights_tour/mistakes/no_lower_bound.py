"""A board has four edges. What stops your knight from going above row 0, or left of column 0? Python
takes a negative index without complaint."""

import _knight


def moves(rows, cols, square):
    return [(row, col) for row, col in _knight.jumps_from(square) if row < rows and col < cols]


def is_tour(rows, cols, path):
    if any(row >= rows or col >= cols for row, col in path):
        return False
    return _knight.all_different(rows, cols, path) and _knight.all_moves(path)
