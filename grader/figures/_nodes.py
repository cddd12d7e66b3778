"""The node that trees and graphs share."""

from grader._drawing.svg import BLUE, INK, PAPER, RED, Point, rectangle, text, text_width, tinted

RADIUS = 15


def node_width(label: str) -> float:
    return max(2 * RADIUS, text_width(label) + 10)


def node(centre: Point, label: str, *, boxed: bool, circled: bool, shaded: bool) -> str:
    size = complex(node_width(label), 2 * RADIUS)
    corner = 3 if boxed else RADIUS
    shapes = [rectangle(centre, size, rx=corner, style=f"fill:{PAPER}")]
    if shaded:
        shapes.append(rectangle(centre, size, rx=corner, fill_opacity=0.18))
    if circled:
        shapes.append(rectangle(centre, size + 9 + 9j, rx=RADIUS + 5, **tinted(BLUE)))
    outline = tinted(RED) if boxed else {"fill": "none", "stroke": INK, "stroke_width": 1.3}
    return "".join([*shapes, rectangle(centre, size, rx=corner, **outline), text(centre, label)])
