title: A* on a frontier of your own
points: {test_frontier: 25, test_search: 60, Frontier: 15}
hidden: [test_search.test_follows_the_estimate]
