schema: 1
name: sums
title: Sums
points:
  program.sample: 0
  program.large: 60
  program.negative: 40
limits:
  memory_mb: 2048
