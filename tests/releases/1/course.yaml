schema: 1
extends: ./pairs
title: Week 3
seed: 7
hidden: [find_pair.longer]
points: {find_pair: 20}
limits: {time_scale: 2}
forbidden: [itertools.combinations]
due: 2026-10-02 23:59
timezone: Europe/Madrid
late: {percent_per_day: 10, max_percent: 50, grace_minutes: 15}
