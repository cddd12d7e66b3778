"""An edge back to node 0 makes you skip the neighbours listed after it. Python counts 0 as false:
how do you tell that no neighbours are left?"""

from itertools import takewhile

import solution


def dfs_order(neighbours):
    return solution.dfs_order([list(takewhile(bool, row)) for row in neighbours])


def dfs_post_order(neighbours):
    return solution.dfs_post_order([list(takewhile(bool, row)) for row in neighbours])
