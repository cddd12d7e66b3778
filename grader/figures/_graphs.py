"""Graphs, drawn on a circle, where no edge can pass through a node."""

import cmath
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from grader._drawing.svg import (
    BLUE,
    INK,
    SMALL_FONT_SIZE,
    Point,
    arrowhead,
    element,
    haloed_text,
    label_of,
    pair,
    panel,
    text_width,
)
from grader._model.result import Figure

from ._nodes import RADIUS, node, node_width

Node = TypeVar("Node", bound=Hashable)

MOST_NODES = 20
MOST_EDGES = 100
SPACING = 62  # Along the circle, between the rims of two nodes.
LOOP = 26


def graph(
    nodes: Collection[Node],
    edges: Collection[Sequence[Any]],
    *,
    directed: bool = True,
    notes: Mapping[Node, object] | None = None,
    bold: Iterable[tuple[Node, Node]] = (),
    boxed: Collection[Node] = (),
    circled: Collection[Node] = (),
    shaded: Collection[Node] = (),
    title: str = "",
    caption: str = "",
) -> Figure | None:
    """Draw up to 20 nodes and 100 edges, each `(u, v)` or `(u, v, weight)`.

    `notes[v]` is written beside v, and the edges in `bold` stand out. Repeated edges are drawn
    once, with all their weights. Edges to nodes that are not listed are left out.
    """
    if not 0 < len(nodes) <= MOST_NODES or len(edges) > MOST_EDGES:
        return None
    names = {v: label_of(v) for v in nodes}
    beside = {v: label_of(note) for v, note in (notes or {}).items() if v in names}
    rim = max(map(node_width, names.values())) / 2
    turn = cmath.tau / len(names)
    first = cmath.pi if len(names) == 2 else -cmath.pi / 2
    outward = {v: cmath.rect(1, first + i * turn) for i, v in enumerate(names)}
    radius = max(56, (2 * rim + SPACING * (1 if len(names) < 9 else 0.5)) / turn)
    centres = {v: radius * outward[v] for v in names}

    weights = _weights(edges, names, directed)
    stressed = {edge for u, v in bold for edge in ([(u, v)] if directed else [(u, v), (v, u)])}
    reach = {v: rim + (LOOP if (v, v) in weights else 5) for v in names}
    reach |= {v: reach[v] + text_width(weights[v, v]) for v in names if (v, v) in weights}
    spots = {v: _note_spot(centres[v], outward[v], reach[v], beside.get(v, "")) for v in names}
    corner, size = _bounds(
        [(centres[v], complex(reach[v], reach[v])) for v in names]
        + [(spots[v], complex(text_width(beside[v], SMALL_FONT_SIZE) / 2, 8)) for v in beside]
    )

    shapes = []
    for (u, v), weight in weights.items():
        start, end = centres[u] - corner, centres[v] - corner
        if u == v:
            curve = _loop(start, outward[u], rim)
        else:
            curve = _arc(start, end, rim + 2, bent=(v, u) in weights)
        shapes.append(_edge(curve, weight, directed, (u, v) in stressed))
    for v, name in names.items():
        at = centres[v] - corner
        shapes.append(node(at, name, boxed=v in boxed, circled=v in circled, shaded=v in shaded))
    shapes += [haloed_text(spots[v] - corner, note, font_weight=600) for v, note in beside.items()]
    return panel(shapes, size, title, caption)


def _weights(
    edges: Iterable[Sequence[Any]], nodes: Collection[Node], directed: bool
) -> dict[tuple[Node, Node], str]:
    found: dict[tuple[Node, Node], list[str]] = {}
    for u, v, *weight in edges:
        if u in nodes and v in nodes:
            key = (v, u) if not directed and (v, u) in found else (u, v)
            found.setdefault(key, []).extend(map(label_of, weight))
    return {key: label_of(", ".join(dict.fromkeys(labels))) for key, labels in found.items()}


def _note_spot(centre: Point, outward: Point, reach: float, note: str) -> Point:
    half_width = text_width(note, SMALL_FONT_SIZE) / 2
    return centre + outward * (reach + 8) + outward.real * half_width


def _bounds(boxes: list[tuple[Point, Point]]) -> tuple[Point, Point]:
    """Find the corner and size of what holds every (centre, half size)."""
    corners = [centre + sign * half for centre, half in boxes for sign in (1, -1)]
    low = complex(min(c.real for c in corners), min(c.imag for c in corners))
    return low, complex(max(c.real for c in corners), max(c.imag for c in corners)) - low


def _arc(start: Point, end: Point, rim: float, *, bent: bool) -> list[Point]:
    """Give a Bézier curve's four points. Opposite edges bend apart."""
    along = (end - start) / abs(end - start)
    aside = along * (-9j if bent else 0)
    start, end = start + along * rim + aside / 2, end - along * rim + aside / 2
    third = (end - start) / 3
    return [start, start + third + aside, end - third + aside, end]


def _loop(centre: Point, outward: Point, rim: float) -> list[Point]:
    left, right = outward * cmath.rect(1, -0.55), outward * cmath.rect(1, 0.55)
    far = rim + LOOP + RADIUS
    return [centre + left * rim, centre + left * far, centre + right * far, centre + right * rim]


def _edge(curve: list[Point], weight: str, directed: bool, bold: bool) -> str:
    a, b, c, d = curve
    colour = BLUE if bold else INK
    path = f"M{pair(a)} C{pair(b)} {pair(c)} {pair(d)}"
    shapes = element("path", d=path, fill="none", stroke=colour, stroke_width=3 if bold else 1.3)
    if directed:
        shapes += arrowhead(d, d - c, colour)
    # Short of the middle, where the diameters of the circle would stack their weights.
    t = 0.4
    spot = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
    return element("g", shapes, opacity=1 if bold else 0.65) + (
        haloed_text(spot, weight) if weight else ""
    )
