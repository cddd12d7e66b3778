"""Each order has one right answer. These judges say in what way another falls short of it."""

from collections import Counter

from grader import Case, Wrong
from grader.translation import tr, tr_n


def values_in_order(case: Case, values: list[int]) -> None:
    """Every node's value is listed once for that node, in the order asked for."""
    held, listed = Counter(case.answer), Counter(values)
    for value in listed | held:
        if not held[value]:
            raise Wrong(tr("you list {value}, but no node has that value", value=value))
        if not listed[value]:
            raise Wrong(tr("the value {value} is missing", value=value))
        if listed[value] != held[value]:
            raise Wrong(
                tr(
                    "the value {value} is listed {listed}, but the tree holds it {held}",
                    value=value,
                    listed=_times(listed[value]),
                    held=_times(held[value]),
                )
            )
    if fault := _first_misplaced(case.answer, values):
        raise Wrong(tr("the values are right, but not their order: {fault}", fault=fault))


def nodes_in_order(case: Case, order: list[int]) -> None:
    """Every node is listed once, in the order asked for."""
    (neighbours,) = case.args
    nodes, listed = range(len(neighbours)), Counter(order)
    for node, count in listed.items():
        if node not in nodes:
            raise Wrong(
                tr("{node} is not a node: the nodes are 0 to {last}", node=node, last=nodes[-1])
                if nodes
                else tr("{node} is not a node: the graph is empty", node=node)
            )
        if count > 1:
            raise Wrong(tr("node {node} is listed {times}", node=node, times=_times(count)))
    for node in nodes:
        if node not in listed:
            raise Wrong(tr("node {node} is missing", node=node))
    if fault := _first_misplaced(case.answer, order):
        raise Wrong(tr("the nodes are right, but not their order: {fault}", fault=fault))


def _first_misplaced(expected: list[int], answer: list[int]) -> str | None:
    for index, (due, given) in enumerate(zip(expected, answer, strict=True)):
        if given == due:
            continue
        if index == 0:
            return tr("first, you have {given}, where {due} belongs", given=given, due=due)
        return tr(
            "at [{index}], after {previous}, you have {given}, where {due} belongs",
            index=index,
            previous=answer[index - 1],
            given=given,
            due=due,
        )
    return None


def _times(count: int) -> str:
    return tr("twice") if count == 2 else tr_n("once", "{count} times", count)
