"""Horizontal bars, stacked from parts, against a limit."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from .._result import Figure
from ._svg import (
    BLUE,
    INK,
    RED,
    SMALL_FONT_SIZE,
    haloed_text,
    label_of,
    line,
    panel,
    rectangle,
    text,
    text_width,
    tinted,
)

Part = tuple[object, float]

MOST_BARS = 16
MOST_PARTS = 40
LENGTH = 340
THICKNESS = 24
ROW_HEIGHT = 52
HEADER_HEIGHT = 22


def bars(
    rows: Mapping[str, Sequence[Part]],
    *,
    limit: Part | None = None,
    boxed: Collection[str] = (),
    title: str = "",
    caption: str = "",
) -> Figure | None:
    """Draw up to 16 bars, each under its name, and made of up to 40 parts: `(label, size)`.

    `limit` is a `(label, size)` too, drawn as a dashed line. Sizes are 0 or more. A part too small
    for its label goes without.
    """
    if not 0 < len(rows) <= MOST_BARS or any(len(row) > MOST_PARTS for row in rows.values()):
        return None
    stacks = [*rows.values(), [limit] if limit else []]
    if not all(0 <= size < 1e100 for stack in stacks for _, size in stack):
        return None
    scale = LENGTH / (max(sum(size for _, size in stack) for stack in stacks) or 1)
    top = HEADER_HEIGHT if limit else 0
    height = top + len(rows) * ROW_HEIGHT
    names = [label_of(name, 60) for name in rows]

    shapes: list[str] = []
    for index, (name, parts) in enumerate(rows.items()):
        y = top + index * ROW_HEIGHT
        shapes += _stack(parts, scale, y + 20 + THICKNESS / 2, RED if name in boxed else BLUE)
    if limit:
        shapes += _limit(label_of(limit[0], 40), limit[1] * scale, height)
    for index, name in enumerate(names):
        at = complex(0, top + index * ROW_HEIGHT + 9)
        shapes.append(haloed_text(at, name, 13, text_anchor="start"))
    width = max(LENGTH, *(text_width(name, 13) * 0.9 for name in names))
    return panel(shapes, complex(width, height), title, caption)


def _stack(parts: Sequence[Part], scale: float, y: float, colour: str) -> Iterator[str]:
    style = tinted(RED) | {"rx": 0} if colour == RED else tinted(BLUE, 1.2) | {"rx": 5}
    yield line([complex(0, y - THICKNESS / 2), complex(0, y + THICKNESS / 2)], stroke_opacity=0.5)
    left = 0.0
    for value, size in parts:
        length, label = size * scale, label_of(value)
        centre = complex(left + length / 2, y)
        yield rectangle(centre, complex(max(length - 2, 2), THICKNESS), **style)
        if text_width(label, SMALL_FONT_SIZE) < length:
            yield text(centre, label, SMALL_FONT_SIZE)
        left += length


def _limit(label: str, x: float, height: float) -> list[str]:
    half = text_width(label, SMALL_FONT_SIZE) / 2
    at = complex(min(max(x, half), LENGTH - half + 6), 6)
    return [
        line([complex(x, 16), complex(x, height)], INK, 1.5, stroke_dasharray="5 3"),
        text(at, label, SMALL_FONT_SIZE, font_weight=600),
    ]
