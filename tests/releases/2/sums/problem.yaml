problem_format_version: 2025-09
name: Sums
type: scoring
limits: {time_limit: 2}
