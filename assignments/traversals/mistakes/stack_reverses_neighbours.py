"""Your search tries the last neighbour first. If you push several nodes on a stack, which comes off
first?"""

import solution


def dfs_order(neighbours):
    return solution.dfs_order([row[::-1] for row in neighbours])


def dfs_post_order(neighbours):
    return solution.dfs_post_order([row[::-1] for row in neighbours])
