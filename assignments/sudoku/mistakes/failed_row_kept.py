"""When a row leads nowhere, you uncover its columns again. Does it also leave your list of chosen
rows?"""


def exact_cover(n_columns, rows):
    chosen = []

    def search(columns):
        if not columns:
            return True
        for index, row in enumerate(rows):
            if min(columns) in row and columns.issuperset(row):
                chosen.append(index)
                if search(columns - set(row)):
                    return True
        return False

    return chosen if search(set(range(n_columns))) else None
