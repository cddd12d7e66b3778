title: Five checks of one knapsack function
