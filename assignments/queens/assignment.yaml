title: The n queens
# The judge shows how to test a placement, and the answers of solve, count_solutions and
# search_nodes fit in a table. So count_completions carries most of the points.
points:
  is_solution.small: 3
  is_solution.columns: 2
  is_solution.diagonals: 3
  is_solution.largest: 2
  solve.tiny: 3
  solve.small: 4
  solve.eight: 2
  solve.fifteen: 6
  count_solutions.tiny: 2
  count_solutions.small: 4
  count_solutions.eight: 4
  count_completions.small: 8
  count_completions.peaceful: 8
  count_completions.attacking: 8
  count_completions.crowded: 4
  count_completions.six: 7
  count_completions.eight: 8
  count_completions.thirteen: 5
  count_completions.thirteen_with_a_gap: 5
  search_nodes: 12
