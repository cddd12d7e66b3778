schema: 1
name: pairs
title: Week 3
points:
  find_pair.tiny: 6
  find_pair.large: 6
limits:
  seconds: 3.0
  time_scale: 2.0
  memory_mb: 512
forbidden:
- itertools.combinations
