schema: 1
name: fn
title: Two numbers with a given sum
points:
  find_pair.tiny: 30
  find_pair.longer: 40
  find_pair.large: 30
limits:
  seconds: 3.0
  memory_mb: 512
