"""Clumsy but linear: everything is first copied into objects, and the answers are deques."""

from collections import deque
from functools import partial


class Branch:
    def __init__(self, tree):
        self.value = tree[1]
        self.sides = {"L": tree[0] and Branch(tree[0]), "R": tree[2] and Branch(tree[2])}

    def add_to(self, values, steps):
        for step in steps:
            if step == "V":
                values.append(self.value)
            elif self.sides[step] is not None:
                self.sides[step].add_to(values, steps)


def _walk(steps, tree):
    values = deque()
    if tree is not None:
        Branch(tree).add_to(values, steps)
    return values


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
pre_order_rl = partial(_walk, "VRL")
in_order_rl = partial(_walk, "RVL")
post_order_rl = partial(_walk, "RLV")


class Search:
    def __init__(self, neighbours):
        self.edges = {node: tuple(row) for node, row in enumerate(neighbours)}
        self.colour = {node: "white" for node in self.edges}
        self.entered, self.left = deque(), deque()

    def is_new(self, node):
        return self.colour[node] == "white"

    def enter(self, node):
        self.colour[node] = "grey"
        self.entered.append(node)

    def deep(self, node):
        self.enter(node)
        for index in range(len(self.edges[node])):
            self.try_edge(node, index)
        self.colour[node] = "black"
        self.left.append(node)

    def try_edge(self, node, index):
        if self.is_new(self.edges[node][index]):
            self.deep(self.edges[node][index])

    def wide(self, start):
        self.enter(start)
        queue = deque([start])
        while len(queue) > 0:
            for node in self.edges[queue.pop()]:
                if self.is_new(node):
                    self.enter(node)
                    queue.appendleft(node)

    def run(self, method):
        for node in sorted(self.edges):
            if self.is_new(node):
                method(self, node)
        return self


def dfs_order(neighbours):
    return Search(neighbours).run(Search.deep).entered


def dfs_post_order(neighbours):
    return Search(neighbours).run(Search.deep).left


def bfs_order(neighbours):
    return Search(neighbours).run(Search.wide).entered
