title: Sudoku
near_miss: 80
# Right answers that miss any check of speed earn from 60% to two thirds of their function.
points:
  neighbours: 6
  is_valid: 10
  candidates: 8
  hidden_singles: 12
  solve.small: 4
  solve.conflicts: 3
  solve.nine: 3
  solve.guessing: 4
  solve.hard: 0.5
  solve.seventeen_clues: 7.5
  count_solutions: 12
  minimize.few_givens: 4.5
  minimize.many_givens: 4
  minimize.nine: 5
  minimize.sparse: 0.5
  exact_cover.tiny: 3
  exact_cover.decoys: 4
  exact_cover.largest: 3
  exact_cover.sudoku: 6
