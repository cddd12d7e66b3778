from itertools import combinations

_, target = map(int, input().split())
print(sum(a + b == target for a, b in combinations(map(int, input().split()), 2)))
