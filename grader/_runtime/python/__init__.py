"""The runtime that calls Python functions.

The package `inside` runs in a worker. The rest runs in the grader, and trusts nothing from there.
"""
