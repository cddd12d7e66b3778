from collections import Counter

_, target = map(int, input().split())
counts = Counter(map(int, input().split()))
ordered = sum(n * (counts[target - x] - (2 * x == target)) for x, n in counts.items())
print(ordered // 2)
