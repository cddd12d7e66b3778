title: A sample term
extends: knapsack
roster: roster.csv
adjustments: exceptions.csv
timezone: Europe/Madrid
late: {percent_per_day: 10}
slip_days: 2
drop_lowest: 1
assignments:
  week1: {title: The best value, functions: [best_value], due: 2025-10-03 23:59, submissions: week1}
  week2:
    title: The best items
    functions: [best_items]
    due: 2025-10-10 23:59
    submissions: week2
    weight: 2
  week3:
    title: Both, with marks for style
    functions: [best_value, best_items]
    due: 2025-10-17 23:59
    submissions: week3
    manual:
      style:
        levels:
          clear: {points: 10, description: The names and the steps say what they are for.}
          readable: {points: 8, description: One or two names say nothing.}
          tangled: {points: 4, description: It takes a while to see how it works.}
    markers: [first, second]
  week4: {title: Counting nodes, functions: [decision_nodes], due: 2025-10-24 23:59, submissions: week4}
