"""Backtracking on the first uncovered column, as fast as bit masks can make it."""


def exact_cover(n_columns, rows):
    starting_at = [[] for _ in range(n_columns)]
    for index, row in enumerate(rows):
        starting_at[min(row)].append((index, sum(1 << column for column in row)))
    everything = (1 << n_columns) - 1

    def search(covered):
        if covered == everything:
            return []
        for index, mask in starting_at[(~covered & covered + 1).bit_length() - 1]:
            if not mask & covered and (rest := search(covered | mask)) is not None:
                return [index, *rest]
        return None

    return search(0)
