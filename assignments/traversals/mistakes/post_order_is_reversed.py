"""Nodes are not left in the reverse of the order in which they were entered. Of two neighbours that
lead nowhere, which is left first?"""

import solution


def dfs_post_order(neighbours):
    return solution.dfs_order(neighbours)[::-1]
