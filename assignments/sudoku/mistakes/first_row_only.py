"""A row that fits now can still lead nowhere, even for the column with the fewest rows. When the
rest of the search fails, does your loop get to try the next?"""


def exact_cover(n_columns, rows):
    chosen, columns, usable = [], set(range(n_columns)), range(len(rows))
    while columns:
        options = min(([i for i in usable if column in rows[i]] for column in columns), key=len)
        if not options:
            return None
        chosen.append(options[0])
        columns -= set(rows[options[0]])
        usable = [i for i in usable if columns.issuperset(rows[i])]
    return chosen
