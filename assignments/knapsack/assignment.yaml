title: The 0/1 knapsack
near_miss: 80
# Right answers that miss any check of speed earn from 60% to two thirds of their function.
points:
  best_value.small: 4
  best_value.edges: 2
  best_value.zero_weights: 3
  best_value.close_calls: 5
  best_value.largest: 4
  best_value.thirty_items: 2
  best_value.forty_items: 10
  best_items.small: 4
  best_items.edges: 2
  best_items.zero_weights: 3
  best_items.close_calls: 5
  best_items.largest: 4
  best_items.thirty_items: 2
  best_items.forty_items: 10
  decision_nodes: 20
  subset_nodes: 20
