
# A known mistake. A student whose answers match it gets the docstring above as a hint.


def find_pair(numbers, target):
    index_of = {number: index for index, number in enumerate(numbers)}
    for index, number in enumerate(numbers):
        if target - number in index_of:
            return index, index_of[target - number]
    return None
