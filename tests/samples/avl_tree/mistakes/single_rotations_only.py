"""When the new key goes left and then right, is one rotation enough?"""
import solution


class AVLTree(solution.AVLTree):
    zigzags = False
