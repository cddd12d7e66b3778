title: The n queens
near_miss: 80
# The judge shows how to test a placement, and the answers of solve, count_solutions and
# search_nodes fit in a table. So count_completions carries most of the points.
# Right answers that miss any check of speed earn from 60% to two thirds of their function.
points:
  is_solution.small: 3
  is_solution.columns: 2
  is_solution.diagonals: 3
  is_solution.largest: 2
  solve.tiny: 4
  solve.small: 5
  solve.eight: 1
  solve.fifteen: 5
  count_solutions.tiny: 2
  count_solutions.small: 4
  count_solutions.eight: 4
  count_completions.small: 7
  count_completions.peaceful: 7
  count_completions.attacking: 7
  count_completions.crowded: 4
  count_completions.six: 7
  count_completions.eight: 2
  count_completions.thirteen: 1
  count_completions.thirteen_with_a_gap: 18
  search_nodes: 12
