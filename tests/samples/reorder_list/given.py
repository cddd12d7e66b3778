from dataclasses import dataclass


@dataclass
class Node:
    value: int
    next: "Node | None" = None


def linked(values):
    head = None
    for value in reversed(values):
        head = Node(value, head)
    return head
