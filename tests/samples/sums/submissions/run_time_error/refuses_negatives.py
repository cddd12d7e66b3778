input()
total = 0
for number in map(int, input().split()):
    assert number > 0
    total += number
    print(total)
