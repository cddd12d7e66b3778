"""The third attempt, which is all that count_solutions needs, with a test that never stops early."""


def peaceful(columns):
    answer = True
    for i in range(len(columns)):
        for j in range(len(columns)):
            if i != j and (columns[i] == columns[j] or abs(columns[i] - columns[j]) == abs(i - j)):
                answer = False
    return answer


def count_solutions(n, columns=()):
    if len(columns) == n:
        return 1 if peaceful(columns) else 0
    return sum(count_solutions(n, columns + (col,)) for col in range(n) if col not in columns)
