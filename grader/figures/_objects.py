"""Lists, trees and graphs of given objects, drawn from their links alone."""

from typing import Any, NamedTuple

from grader._drawing.svg import Point, arrowhead, fits_a_phone, label_of, line, panel
from grader._model.result import Figure
from grader._model.values.objects import attributes, has_objects, is_object, links, parts

from ._graphs import graph
from ._nodes import RADIUS, node, node_width
from ._trees import MOST_NODES, tree

_GAP = 26


class _Name(NamedTuple):
    """Tells apart two nodes that have one label."""

    number: int
    label: str

    def __str__(self) -> str:
        return self.label


def objects(value: object, title: str, boxed: object = None) -> Figure | None:
    """Draw the objects in a value, with the one that is `boxed` marked."""
    nodes = [part for part in parts(value) if is_object(part)]
    if not 0 < len(nodes) <= MOST_NODES:
        return None
    numbers = {id(each): number for number, each in enumerate(nodes)}
    fields = list(
        dict.fromkeys(k for n in nodes for k, v in attributes(n).items() if has_objects(v))
    )
    if len(nodes) == 1 and not fields and None not in attributes(nodes[0]).values():
        return None  # It is a record, such as a maze, and has no shape to show.
    onward = [[numbers[id(m)] for k in fields for m in links(getattr(n, k, None))] for n in nodes]
    labels, marked = [_label(each) for each in nodes], [numbers.get(id(boxed), -1)]
    is_binary = all(hasattr(n, "left") and hasattr(n, "right") for n in nodes)
    if is_binary:
        children = [[numbers.get(id(each.left)), numbers.get(id(each.right))] for each in nodes]
        drawn = tree(children, labels=labels, boxed=marked, title=title)
    elif all(len(row) <= 1 for row in onward):
        drawn = _chain(labels, onward, marked, title)
    else:
        drawn = tree(onward, labels=labels, boxed=marked, title=title)
    is_whole = drawn and (len([*links(value)]) == 1 or not (is_binary or max(map(len, onward)) > 1))
    names = [_Name(number, label) for number, label in enumerate(labels)]
    edges = [(names[n], names[m]) for n, row in enumerate(onward) for m in row]
    return (
        drawn
        if is_whole
        else graph(names, edges, boxed=[names[n] for n in marked if n >= 0], title=title)
    )


def _label(each: Any) -> str:
    """Show its first attribute that is no link, which is mostly its key."""
    plain = (
        v for v in attributes(each).values() if v is not None and type(v) in (int, float, str, bool)
    )
    return label_of(next(plain, type(each).__name__), 10)


def _chain(labels: list[str], onward: list[list[int]], boxed: list[int], title: str) -> Figure:
    """A row of nodes, or a column if that is too wide. Other links than to the next run beside."""
    width = max(map(node_width, labels))
    is_row = fits_a_phone(len(labels) * (width + _GAP) - _GAP)
    along, aside = (1 + 0j, 1j) if is_row else (1j, 1 + 0j)
    length, breadth = (width, 2 * RADIUS) if is_row else (2 * RADIUS, width)
    centres = [complex(width / 2, RADIUS) + n * (length + _GAP) * along for n in range(len(labels))]
    shapes, detours = [], 0
    for number, at in enumerate(centres):
        for target in onward[number]:
            route: list[Point] = [at + along * length / 2, centres[target] - along * length / 2]
            if target != number + 1:
                edge, out = aside * breadth / 2, aside * (18 + 7 * detours)
                start, end = at + edge + 6 * along, centres[target] + edge - 6 * along
                route, detours = [start, start + out, end + out, end], detours + 1
            shapes += [line(route), arrowhead(route[-1], route[-1] - route[-2])]
        shapes.append(node(at, labels[number], boxed=number in boxed, circled=False, shaded=False))
    margin = aside * (13 + 7 * detours if detours else 0)
    return panel(shapes, centres[-1] + complex(width / 2, RADIUS) + margin, title, "")
