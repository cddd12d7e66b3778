"""One submission's way through the layers below: run, judge, explain."""
