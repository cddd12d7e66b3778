"""Each column must be covered exactly once, not at least once. Which rows are no longer usable
after you choose one?"""


def exact_cover(n_columns, rows):
    chosen, covered = [], set()
    for column in range(n_columns):
        if column not in covered:
            options = [index for index, row in enumerate(rows) if column in row]
            if not options:
                return None
            chosen.append(options[0])
            covered.update(rows[options[0]])
    return chosen
