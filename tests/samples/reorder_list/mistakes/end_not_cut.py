"""Where does the last node of the new order lead?"""
import solution


def reorder(head):
    old = {id(node): node.next for node in solution.nodes_of(head)}
    solution.reorder(head)
    for last in list(solution.nodes_of(head))[-1:]:
        last.next = old[id(last)]
