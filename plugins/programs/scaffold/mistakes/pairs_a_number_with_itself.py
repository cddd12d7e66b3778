"""A pair needs two positions. Can your program pair a number with itself?"""

from collections import Counter

_, target = map(int, input().split())
seen = Counter()
pairs = 0
for number in map(int, input().split()):
    seen[number] += 1
    pairs += seen[target - number]
print(pairs)
