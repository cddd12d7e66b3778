title: Tree and graph traversals
near_miss: 80
# Right answers that miss any check of speed earn from 60% to two thirds of their function.
points:
  pre_order: 6
  in_order: 6
  post_order: 6
  pre_order_rl: 6
  in_order_rl: 6
  post_order_rl: 6
  dfs_order.branches: 3
  dfs_order.revisits: 4
  dfs_order.restarts: 3.5
  dfs_order.largest: 3
  dfs_order.deep: 0.5
  dfs_order.star: 0.5
  dfs_order.scattered: 7.5
  dfs_post_order.branches: 3
  dfs_post_order.revisits: 4
  dfs_post_order.restarts: 3
  dfs_post_order.largest: 3
  dfs_post_order.deep: 0.5
  dfs_post_order.star: 0.5
  dfs_post_order.scattered: 7
  bfs_order.branches: 3
  bfs_order.revisits: 4
  bfs_order.restarts: 3
  bfs_order.largest: 3
  bfs_order.deep: 0.5
  bfs_order.star: 0.5
  bfs_order.scattered: 7
