title: Tree and graph traversals
points:
  pre_order: 6
  in_order: 6
  post_order: 6
  pre_order_rl: 6
  in_order_rl: 6
  post_order_rl: 6
  dfs_order.branches: 3
  dfs_order.revisits: 4
  dfs_order.restarts: 3
  dfs_order.largest: 3
  dfs_order.deep: 3
  dfs_order.star: 3
  dfs_order.scattered: 3
  dfs_post_order: 21
  bfs_order: 21
