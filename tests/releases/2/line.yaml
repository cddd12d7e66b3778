extends: ./line
seed: 7
hidden: [Queue.size]
due: 2026-10-02 23:59
timezone: Europe/Madrid
late: {percent_per_day: 10}
manual: {style: 10, proof: 5}
attempts: best
