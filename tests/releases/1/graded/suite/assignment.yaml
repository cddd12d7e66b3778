schema: 1
name: pairs
title: Week 3
points:
  find_pair.tiny: 6
  find_pair.longer: 8
  find_pair.large: 6
hidden:
- find_pair.longer
limits:
  seconds: 3.0
  time_scale: 2.0
  memory_mb: 512
forbidden:
- itertools.combinations
