def find_pair(numbers, target):
    return numbers[target]
