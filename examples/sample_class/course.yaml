extends: knapsack
functions: [best_value]
points: {best_value: 100}
# Short limits, so that the sample that never ends and the slow one keep nobody waiting.
limits: {seconds: 1, time_scale: 0.25}
