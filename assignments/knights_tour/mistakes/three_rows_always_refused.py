"""You rule out every board with a side of 3. How many of those with an even length does Schwenk's
theorem really exclude?"""


def has_closed_tour(rows, cols):
    return min(rows, cols) >= 5 and rows * cols % 2 == 0
