"""Horizontal bars, stacked from parts, against a limit."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from grader._drawing.svg import (
    BLUE,
    INK,
    PAPER,
    RED,
    SMALL_FONT_SIZE,
    label_of,
    line,
    panel,
    rectangle,
    text,
    text_width,
    tinted,
)
from grader._model.result import Figure
from grader._support.translation import tr

Part = tuple[object, float]

MOST_BARS = 16
MOST_PARTS = 40
LENGTH = 300
THICKNESS = 24
ROW_HEIGHT = 52
HEADER_HEIGHT = 22
NAME_SIZE, NAME_HEIGHT = 13, 20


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
    for its label has it after the bar, if there is room.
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

    shapes = _limit(label_of(limit[0], 40), limit[1] * scale, names) if limit else []
    for index, (name, parts) in enumerate(rows.items()):
        y = top + index * ROW_HEIGHT
        shapes.append(text(complex(4, y + 9), names[index], NAME_SIZE, text_anchor="start"))
        shapes += _stack(parts, scale, y + NAME_HEIGHT + THICKNESS / 2, boxed=name in boxed)
    width = max(LENGTH, *(text_width(name, NAME_SIZE) for name in names))
    return panel(shapes, complex(width, height), title, caption)


def counts(expected: int, got: int | None, *, title: str = "", caption: str = "") -> Figure | None:
    """Draw a number that was returned, of any size, beside the right one. None draws nothing."""
    if got is None:
        return None
    number, gap = label_of(got, 12), label_of(abs(got - expected), 12)
    if got > expected:
        yours = tr("Yours: {number} (too high by {gap})", number=number, gap=gap)
    elif got < expected:
        yours = tr("Yours: {number} (too low by {gap})", number=number, gap=gap)
    else:
        yours = tr("Yours: {number}", number=number)
    # A wild answer is cut short, or it would leave nothing to see of the right one.
    length = min(max(got, 0), 20 * max(expected, 1))
    rows = {
        tr("Expected: {number}", number=label_of(expected)): [("", expected)],
        yours: [("", length)],
    }
    return bars(rows, boxed=[yours] if got != expected else [], title=title, caption=caption)


def _stack(parts: Sequence[Part], scale: float, y: float, *, boxed: bool) -> Iterator[str]:
    style = tinted(RED, 2) if boxed else tinted(BLUE, 1.2) | {"rx": 6}
    left = 0.0
    unlabelled = []
    for value, size in parts:
        length, label = size * scale, label_of(value)
        centre = complex(left + length / 2, y)
        width = text_width(label, SMALL_FONT_SIZE)
        if label and width < length:  # Keep the limit's line from striking the label through.
            yield rectangle(centre, complex(width, THICKNESS - 8), style=f"fill:{PAPER}")
        yield rectangle(centre, complex(max(length - 3, 2), THICKNESS), **style)
        if label and width < length:
            yield text(centre, label, SMALL_FONT_SIZE)
        elif label:
            unlabelled.append(label)
        left += length
    rest = ", ".join(unlabelled)
    if rest and left + text_width(rest, SMALL_FONT_SIZE) < LENGTH:
        patch = complex(text_width(rest, SMALL_FONT_SIZE), THICKNESS - 8)
        yield rectangle(complex(left + 8 + patch.real / 2, y), patch, style=f"fill:{PAPER}")
        yield text(complex(left + 8, y), rest, SMALL_FONT_SIZE, text_anchor="start")


def _limit(label: str, x: float, names: Sequence[str]) -> list[str]:
    """The line breaks for each name that reaches it."""
    half = text_width(label, SMALL_FONT_SIZE) / 2
    at = complex(min(max(x, half), LENGTH - half + 6), 6)
    ends = [16.0]
    for index, name in enumerate(names):
        if x < text_width(name, NAME_SIZE) + 8:
            top = HEADER_HEIGHT + index * ROW_HEIGHT
            ends += top, top + NAME_HEIGHT - 2
    ends.append(HEADER_HEIGHT + len(names) * ROW_HEIGHT)
    pieces = ([complex(x, y) for y in ends[n : n + 2]] for n in range(0, len(ends), 2))
    return [
        *(line(piece, INK, 1.5, stroke_dasharray="5 3") for piece in pieces),
        text(at, label, SMALL_FONT_SIZE, font_weight=600),
    ]
