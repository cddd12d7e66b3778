"""You reject every solution. When you compare the queens two at a time, can both be the same one?"""


def is_solution(columns):
    for i in range(len(columns)):
        for j in range(i, len(columns)):
            if abs(columns[i] - columns[j]) in (0, j - i):
                return False
    return True
