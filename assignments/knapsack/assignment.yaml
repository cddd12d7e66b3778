title: The 0/1 knapsack
points:
  best_value.small: 5
  best_value.edges: 3
  best_value.zero_weights: 3
  best_value.close_calls: 6
  best_value.largest: 5
  best_value.thirty_items: 4
  best_value.forty_items: 4
  best_items.small: 5
  best_items.edges: 3
  best_items.zero_weights: 3
  best_items.close_calls: 6
  best_items.largest: 5
  best_items.thirty_items: 4
  best_items.forty_items: 4
  decision_nodes: 20
  subset_nodes: 20
