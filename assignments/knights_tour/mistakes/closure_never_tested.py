"""You are answering whether the board has any tour. A closed one must also end a move from its start:
which colour is the last square of a tour of 5×5?"""


def has_closed_tour(rows, cols):
    short, long = sorted((rows, cols))
    return long == 1 if short < 3 else (short, long) not in ((3, 3), (3, 5), (3, 6), (4, 4))
