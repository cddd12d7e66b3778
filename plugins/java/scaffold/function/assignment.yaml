# Students get this file.
title: Counting pairs
languages: [java]
points: # By check, or by method. Without this, 100 points are shared equally.
  countPairs.small: 60
  countPairs.large: 40
forbidden: [] # Such as [java.util.HashMap], or [java.util.Arrays.sort] for one method.
