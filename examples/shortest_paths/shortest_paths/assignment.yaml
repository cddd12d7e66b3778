title: Shortest paths
points:
  shortest_path.detours: 20
  shortest_path.small: 35
  shortest_path.ties: 20
  shortest_path.large: 25
