"""The worker's side. It never holds an expected answer, so students gain nothing by reading it."""
