"""Running student code in a process of its own.

The package `inside` runs in that process, on the standard library alone. The rest runs in the
grader, and trusts nothing that comes back.
"""
