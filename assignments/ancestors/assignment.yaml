title: Ancestors and preconditioning
near_miss: 80
# Right answers that miss any check of speed earn from 60% to two thirds of their function.
points:
  pre_marks: 15
  post_marks: 15
  is_ancestor: 9
  is_left_of: 12
  ancestor_queries.small: 5
  ancestor_queries.labels: 5
  ancestor_queries.batches: 4
  ancestor_queries.largest: 4
  ancestor_queries.deep: 1
  ancestor_queries.wide: 10
  divisible_by_all.small: 3
  divisible_by_all.edges: 3
  divisible_by_all.shared_factors: 3
  divisible_by_all.huge: 3
  divisible_by_all.many: 8
