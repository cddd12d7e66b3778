schema: 1
extends: twice
timezone: Europe/Madrid
late: {percent_per_day: 10}
slip_days: 1
adjustments: exceptions.csv
assignments:
  one: {due: 2025-10-03 23:59, submissions: one, weight: 3}
  two:
    due: 2025-10-10 23:59
    submissions: two
    manual: {proof: {levels: {whole: {points: 25, description: It is whole.}, none: 0}}}
    markers: [kim]
