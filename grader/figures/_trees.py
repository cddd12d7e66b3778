"""Rooted trees, drawn downwards, or as an indented list where that would be too wide."""

from collections.abc import Collection, Mapping, Sequence

from grader._drawing.svg import (
    SMALL_FONT_SIZE,
    Point,
    fits_a_phone,
    haloed_text,
    label_of,
    line,
    panel,
    rectangle,
    text,
    text_width,
)
from grader._model.result import Figure
from grader._support.translation import phrase, tr

from ._nodes import RADIUS, node, node_width

MOST_NODES = 40
LEVEL_HEIGHT = 54
GAP = 14
ROW_HEIGHT, INDENT = 38, 28
LEGEND = phrase("Children go from top to bottom.")


def tree(
    children: Sequence[Sequence[int | None]],
    root: int = 0,
    *,
    labels: Sequence[object] | None = None,
    notes: Mapping[int, object] | None = None,
    boxed: Collection[int] = (),
    circled: Collection[int] = (),
    shaded: Collection[int] = (),
    title: str = "",
    caption: str = "",
) -> Figure | None:
    """Draw a tree of up to 40 nodes, numbered from 0.

    `children[v]` lists v's children from left to right, with None for an empty place, as in a
    binary tree. A node shows its number, or `labels[v]`, with `notes[v]` beside it. A tree that
    is too wide for a phone gets a row for each node, with its children indented below it.
    """
    if len(children) > MOST_NODES or not _is_tree(children, root):
        return None
    names = [label_of(name) for name in labels or range(len(children))]
    beside = {v: label_of(note) for v, note in (notes or {}).items()}
    widest = max(map(node_width, names)) + (10 if circled else 0)
    overhang = max((text_width(note, SMALL_FONT_SIZE) + 4 for note in beside.values()), default=0)
    origin = complex(widest / 2, RADIUS + 5)
    centres = _layout(children, root, widest + overhang + GAP, origin)
    shapes = [
        line([centres[v], centres[child]], stroke_opacity=0.6)
        for v in centres
        for child in children[v]
        if child is not None
    ]
    least = 0j
    if not fits_a_phone(span := max(at.real for at in centres.values()) + widest / 2 + overhang):
        indented, links, size = _indented(children, root, widest / 2 + INDENT - RADIUS, origin)
        if size.real + widest / 2 + overhang < span:
            centres, shapes = indented, links
            least = complex(text_width(tr(LEGEND), SMALL_FONT_SIZE), size.imag)

    for v, at in centres.items():
        shapes.append(
            node(at, names[v], boxed=v in boxed, circled=v in circled, shaded=v in shaded)
        )
        if v in beside:
            right = node_width(names[v]) / 2 + (9 if v in circled else 4)
            shapes.append(haloed_text(at + right, beside[v], text_anchor="start", font_weight=600))
    width = max(at.real for at in centres.values()) + widest / 2 + overhang
    height = max(at.imag for at in centres.values()) + RADIUS + 5
    return panel(shapes, complex(max(width, least.real), max(height, least.imag)), title, caption)


def _is_tree(children: Sequence[Sequence[int | None]], root: int) -> bool:
    """With no node listed twice, no cycle can be reached from the root."""
    listed = [root, *(child for row in children for child in row if child is not None)]
    return len(set(listed)) == len(listed) and all(0 <= v < len(children) for v in listed)


def _layout(
    children: Sequence[Sequence[int | None]], root: int, step: float, origin: Point
) -> dict[int, Point]:
    """Give each leaf and each empty place a column, and centre parents over theirs."""
    centres: dict[int, Point] = {}
    columns = 0

    def place(v: int | None, depth: int) -> float:
        nonlocal columns
        if v is None or all(child is None for child in children[v]):
            column = float(columns)
            columns += 1
        else:
            below = [place(child, depth + 1) for child in children[v]]
            column = (below[0] + below[-1]) / 2
        if v is not None:
            centres[v] = complex(column * step, depth * LEVEL_HEIGHT)
        return column

    place(root, 0)
    shift = origin - min(at.real for at in centres.values())
    return {v: at + shift for v, at in centres.items()}


def _indented(
    children: Sequence[Sequence[int | None]], root: int, indent: float, origin: Point
) -> tuple[dict[int, Point], list[str], Point]:
    """Return the centres, the links and how far they reach. An empty place is a dot."""
    centres: dict[int, Point] = {}
    shapes = [text(6j, tr(LEGEND), SMALL_FONT_SIZE, text_anchor="start", opacity=0.7)]
    bottom = 18.0

    def place(v: int | None, x: float) -> Point:
        nonlocal bottom
        height = ROW_HEIGHT if v is not None else ROW_HEIGHT / 3
        at, bottom = complex(x, bottom + height / 2), bottom + height
        if v is None:
            shapes.append(rectangle(at, 5 + 5j, rx=2.5, opacity=0.6))
            return at
        centres[v] = top = at
        for child in children[v] if any(each is not None for each in children[v]) else ():
            end = place(child, x + indent)
            shapes.append(line([top, top := complex(x, end.imag), end], stroke_opacity=0.6))
        return at

    place(root, origin.real)
    return centres, shapes, complex(max(at.real for at in centres.values()), bottom)
