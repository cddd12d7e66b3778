title: The knight's tour
near_miss: 80
# The judges show what a move and a tour are, and the answers of moves, find_tour and count_tours
# fit in a table. So those carry fewer points than their difficulty would suggest.
points:
  moves: 3
  is_tour.tiny: 1
  is_tour.tours: 1
  is_tour.length: 1
  is_tour.repeats: 1
  is_tour.off_the_board: 1
  is_tour.steps: 2
  has_closed_tour: 12
  find_tour: 12
  count_tours: 12
  warnsdorff_choices: 25
  large_tour.chessboard: 8
  large_tour.five: 6
  large_tour.narrow: 5
  large_tour.largest: 10
