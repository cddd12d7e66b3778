"""One attack is enough to say no, but one safe queen is not enough to say yes. How many queens have
you looked at by the time you return True?"""


def is_solution(columns):
    for i in range(len(columns)):
        for j in range(i + 1, len(columns)):
            if abs(columns[i] - columns[j]) in (0, j - i):
                return False
        return True
