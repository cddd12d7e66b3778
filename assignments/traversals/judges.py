"""Each order has one right answer. These judges say in what way another falls short of it."""

from collections import Counter

from grader import Case, Wrong


def values_in_order(case: Case, values: list[int]) -> None:
    """Every node's value is listed once for that node, in the order asked for."""
    held, listed = Counter(case.answer), Counter(values)
    for value in listed | held:
        if not held[value]:
            raise Wrong(f"you list {value}, but no node has that value")
        if not listed[value]:
            raise Wrong(f"the value {value} is missing")
        if listed[value] != held[value]:
            raise Wrong(
                f"the value {value} is listed {_times(listed[value])}, "
                f"but the tree holds it {_times(held[value])}"
            )
    _same_order(case.answer, values, "values")


def nodes_in_order(case: Case, order: list[int]) -> None:
    """Every node is listed once, in the order asked for."""
    (neighbours,) = case.args
    nodes, listed = range(len(neighbours)), Counter(order)
    for node, count in listed.items():
        if node not in nodes:
            known = f"the nodes are 0 to {nodes[-1]}" if nodes else "the graph is empty"
            raise Wrong(f"{node} is not a node: {known}")
        if count > 1:
            raise Wrong(f"node {node} is listed {_times(count)}")
    for node in nodes:
        if node not in listed:
            raise Wrong(f"node {node} is missing")
    _same_order(case.answer, order, "nodes")


def _same_order(expected: list[int], answer: list[int], things: str) -> None:
    for index, (due, given) in enumerate(zip(expected, answer, strict=True)):
        if given != due:
            place = f"at [{index}], after {answer[index - 1]}," if index else "first,"
            raise Wrong(
                f"the {things} are right, but not their order: "
                f"{place} you have {given}, where {due} belongs"
            )


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
