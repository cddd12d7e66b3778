"""By how much may the heights of two subtrees differ?"""
import solution


class AVLTree(solution.AVLTree):
    slack = 2
