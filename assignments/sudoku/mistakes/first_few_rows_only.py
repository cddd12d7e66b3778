"""Even the column with the fewest rows can have many, and the one you need may come last. Does your
search try them all before it gives up?"""


def exact_cover(n_columns, rows):
    def search(columns):
        if not columns:
            return []
        usable = [i for i, row in enumerate(rows) if columns.issuperset(row)]
        options = min(([i for i in usable if column in rows[i]] for column in columns), key=len)
        for index in options[:3]:
            if (rest := search(columns - set(rows[index]))) is not None:
                return [index, *rest]
        return None

    return search(set(range(n_columns)))
