from given import Node


def nodes_of(head):
    while head:
        yield head
        head = head.next


def reorder(head: Node | None) -> None:
    """Relink a, b, c, d, e as a, e, b, d, c."""
    nodes = list(nodes_of(head))
    order = [nodes[-(n + 1) // 2 if n % 2 else n // 2] for n in range(len(nodes))]
    for node, following in zip(order, [*order[1:], None]):
        node.next = following
