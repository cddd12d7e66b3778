title: Pairs with a given sum
points:
  program.examples: 10
  program.small: 50
  program.large: 40
limits:
  seconds: 2 # For each run.
# languages: [python, c, cpp, java]    # Those that are allowed, or
# languages: {python: 3, cpp: 1}       # each with a factor for its time.
