"""The tree or graph of a counterexample, with the expected and the returned visit order."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import zip_longest
from typing import Any

from grader import Case, Figure
from grader.figures import graph, grid, side_by_side, tree
from grader.translation import tr

MOST_NODES = 40
MOST_ENTRIES = 6
MOST_STEPS_A_NOTE = 3
MOST_NUMBERED_EDGES = 20


def _on_a_tree(case: Case, answer: list[int] | None) -> Figure | None:
    (root,) = case.args
    if root is None or len(case.answer) > MOST_NODES:
        return None
    values, children = _numbered(root)
    caption = tr("Beside each node is its value's place in the list.")
    return _compare(partial(tree, children, labels=values), values, case.answer, answer, caption)


def _on_a_graph(case: Case, answer: list[int] | None) -> Figure | None:
    (neighbours,) = case.args
    if len(neighbours) > MOST_NODES:
        return None
    nodes = list(range(len(neighbours)))
    edges: list[tuple[int, ...]] = list({(u, v): None for u in nodes for v in neighbours[u]})
    caption = tr("Beside each node is its place in the list.")
    # A search that takes neighbours in another order looks right unless the order is shown.
    if sum(map(len, neighbours)) <= MOST_NUMBERED_EDGES and any(row[1:] for row in neighbours):
        edges = [
            (u, v, place) if row[1:] else (u, v)
            for u, row in enumerate(neighbours)
            for place, v in enumerate(row, 1)
        ]
        caption += " " + tr("A node's edges are numbered in the order listed.")
    return _compare(partial(graph, nodes, edges), nodes, case.answer, answer, caption)


pre_order = in_order = post_order = pre_order_rl = in_order_rl = post_order_rl = _on_a_tree
dfs_order = dfs_post_order = bfs_order = _on_a_graph


def _numbered(root: Any) -> tuple[list[int], list[list[int | None]]]:
    """Number the nodes level by level, and give each one's value and children."""
    nodes = [root]
    children: list[list[int | None]] = []
    for left, _, right in nodes:
        children.append([])
        for child in (left, right):
            children[-1].append(None if child is None else len(nodes))
            if child is not None:
                nodes.append(child)
    return [value for _, value, _ in nodes], children


def _compare(
    draw: Callable[..., Figure | None],
    values: list[int],
    expected: list[int],
    answer: list[int] | None,
    caption: str,
) -> Figure | None:
    if answer is None:
        return draw(notes=_places(values, expected), title=tr("Expected order"), caption=caption)
    returned = answer[: 2 * MOST_NODES]
    due, given = next((p for p in zip_longest(expected, returned) if p[0] != p[1]), (None, None))
    circled, boxed = _holding(values, due), _holding(values, given)
    if circled and boxed:
        caption += " " + tr(
            "Where the lists first differ, the right value is circled and yours is boxed."
        )
    elif circled:
        caption += " " + tr("Where the lists first differ, the right value is circled.")
    elif boxed:
        caption += " " + tr("Where the lists first differ, yours is boxed.")
    if spare := _spare(values, returned):
        caption += " " + tr("In your list, a boxed value belongs to no node.")
    return side_by_side(
        draw(notes=_places(values, expected), circled=circled, title=tr("Expected order")),
        draw(notes=_places(values, returned), boxed=boxed, title=tr("Your order")),
        spare,
        caption=caption,
    )


def _spare(values: list[int], order: list[int]) -> Figure | None:
    """A value that no node holds has no place in the drawing, so show the list around it."""
    spare = [place for place, value in enumerate(order) if value not in values]
    if not spare:
        return None
    places = range(max(0, spare[0] + 1 - MOST_ENTRIES), len(order))[:MOST_ENTRIES]
    return grid(
        [[order[place] for place in places]],
        row_names=[""],
        col_names=[_ordinal(place + 1) for place in places],
        boxed=[(0, col) for col, place in enumerate(places) if place in spare],
        title=tr("Your list"),
    )


def _holding(values: list[int], wanted: int | None) -> Collection[int]:
    return [node for node, value in enumerate(values) if value == wanted]


def _places(values: list[int], order: list[int]) -> dict[int, str]:
    """A list holds only values, so nodes with equal values share their places."""
    notes = {}
    for node, value in enumerate(values):
        places = [_ordinal(place) for place, other in enumerate(order, 1) if other == value]
        more = ["…"] if len(places) > MOST_STEPS_A_NOTE else []
        notes[node] = ", ".join(places[:MOST_STEPS_A_NOTE] + more) or tr("missing")
    return notes


def _ordinal(number: int) -> str:
    match 0 if 11 <= number <= 13 else number % 10:
        case 1:
            return tr("{number}st", number=number)
        case 2:
            return tr("{number}nd", number=number)
        case 3:
            return tr("{number}rd", number=number)
        case _:
            return tr("{number}th", number=number)
