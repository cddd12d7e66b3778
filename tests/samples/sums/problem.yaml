problem_format_version: 2025-09
name: Running sums
limits:
  memory: 256
  time_resolution: 0.5
