"""The model. It is an ordinary program, and may be in any language that students can use."""

from collections import Counter

_, target = map(int, input().split())
seen = Counter()
pairs = 0
for number in map(int, input().split()):
    pairs += seen[target - number]
    seen[number] += 1
print(pairs)
