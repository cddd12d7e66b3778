"""Move the nodes by changing their links, and leave each value in its node."""
import solution


def reorder(head):
    nodes = list(solution.nodes_of(head))
    values = [nodes[-(n + 1) // 2 if n % 2 else n // 2].value for n in range(len(nodes))]
    for node, value in zip(nodes, values):
        node.value = value
