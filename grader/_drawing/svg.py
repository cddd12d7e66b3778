"""SVG's few shapes that figures need, and the panels that hold them."""

import cmath
from collections.abc import Iterable
from html import escape
from itertools import zip_longest

from grader._model.result import Figure
from grader._support.translation import tr

Point = complex  # x + y * 1j, so that geometry is arithmetic.

# Ink follows the page's text. The two colours are legible on white and on black.
INK = "currentColor"
PAPER = "var(--paper, Canvas)"
RED = "#e5484d"
BLUE = "#3b82f6"

FONT_SIZE = 14
SMALL_FONT_SIZE = 12
LONGEST_LABEL = 24
MARGIN = 6
TITLE_HEIGHT = 26
PHONE_WIDTH = 300  # What a page leaves for a figure on a screen of 360 pixels.
LEAST_SCALE = 0.75


def label_of(value: object, longest: int = LONGEST_LABEL) -> str:
    """Make any value one short, printable line."""
    if isinstance(value, int) and abs(value) >= 10**longest:
        return "..."  # Python refuses to print the largest.
    whole = "" if value is None else str(value)
    short = whole if len(whole) <= longest else whole[: longest - 3] + "..."
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in short)


def fits_a_phone(width: float) -> bool:
    return (width + 2 * MARGIN) * LEAST_SCALE <= PHONE_WIDTH


def text_width(label: str, size: float = FONT_SIZE) -> float:
    """Estimate generously: the font is the reader's."""
    return len(label) * size * 0.62


def element(name: str, content: str = "", /, **attributes: object) -> str:
    written = "".join(
        f' {key.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{content}</{name}>"


def text(at: Point, label: str, size: float = FONT_SIZE, **style: object) -> str:
    style = {"text_anchor": "middle", "font_size": size} | style
    return element("text", escape(label), x=at.real, y=at.imag + size * 0.35, **style)


def haloed_text(at: Point, label: str, size: float = SMALL_FONT_SIZE, **style: object) -> str:
    """Write text that stays legible over lines."""
    halo = f"stroke:{PAPER};stroke-width:4px;stroke-linejoin:round;paint-order:stroke"
    return text(at, label, size, style=halo, **style)


def line(points: Iterable[Point], colour: str = INK, width: float = 1.3, **style: object) -> str:
    style = {"fill": "none", "stroke": colour, "stroke_width": width} | style
    return element("polyline", points=" ".join(map(pair, points)), stroke_linejoin="round", **style)


def pair(point: Point) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def arrowhead(tip: Point, heading: Point, colour: str = INK) -> str:
    back = -9 * heading / abs(heading)
    corners = (tip, tip + back * cmath.rect(1, 0.42), tip + back * cmath.rect(1, -0.42))
    return element("polygon", points=" ".join(map(pair, corners)), fill=colour)


def rectangle(centre: Point, size: Point, **style: object) -> str:
    corner = centre - size / 2
    return element("rect", x=corner.real, y=corner.imag, width=size.real, height=size.imag, **style)


def tinted(colour: str, width: float = 2.5) -> dict[str, object]:
    return {"fill": colour, "fill_opacity": 0.16, "stroke": colour, "stroke_width": width}


def panel(
    shapes: Iterable[str],
    size: Point,
    title: str,
    caption: str,
    plain: str = "",
    least_scale: float = LEAST_SCALE,
) -> Figure:
    """Frame shapes that lie between the origin and `size`.

    A narrow page may shrink it to `least_scale`, and must then scroll, so that it stays legible.
    """
    title = label_of(title, 60)
    top = MARGIN + (TITLE_HEIGHT if title else 0)
    width = round(max(size.real, text_width(title) * 1.1) + 2 * MARGIN)
    height = round(size.imag + top + MARGIN)
    left = (width - size.real) / 2
    heading = text(complex(size.real / 2, -TITLE_HEIGHT + 8), title, font_weight=600)
    svg = element(
        "svg",
        (heading if title else "") + "".join(shapes),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{-left:.1f} {-top} {width} {height}",
        width=width,
        height=height,
        style=f"min-width:{round(width * least_scale)}px",
        fill=INK,
        role="img",
        aria_label=escape(title or label_of(caption, 200) or tr("figure")),
    )
    return Figure(svg, caption, f"{title}\n{plain}" if title and plain else plain)


def side_by_side(*figures: Figure | None, caption: str = "") -> Figure | None:
    """Join figures under one caption, leaving out any None.

    Each stays an `<svg>` of its own, so that a narrow page can stack them.
    """
    drawn = [figure for figure in figures if figure]
    if not drawn:
        return None
    blocks = [figure.text.splitlines() for figure in drawn if figure.text]
    widths = [max(map(len, block)) for block in blocks]
    if sum(widths) > 64:  # With indent and gaps, wider than a terminal.
        plain = "\n\n".join("\n".join(block) for block in blocks)
    else:
        rows = zip_longest(*blocks, fillvalue="")
        plain = "\n".join("    ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return Figure("".join(figure.svg for figure in drawn), caption, plain)
