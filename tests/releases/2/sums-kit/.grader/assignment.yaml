schema: 1
name: sums
title: Sums
points:
  program.sample: 0
limits:
  memory_mb: 2048
