"""A tree as an indented list, which stays legible on a phone however wide the tree is."""

from collections.abc import Sequence
from textwrap import wrap

from grader._model.result import Figure

from .svg import BLUE, SMALL_FONT_SIZE, label_of, line, panel, text, text_width

_ROW, _INDENT, _LONGEST = 20, 14, 72
_WIDTH, _LEAST_COLUMNS = 380, 24  # A longer row is wrapped, so that a phone need not scroll.
_STYLE = {"text_anchor": "start", "font_family": "ui-monospace, monospace"}


def outline(rows: Sequence[tuple[int, str, str]], caption: str) -> Figure:
    """Draw rows of a depth, a label and a note, each under the latest row that is less deep."""
    shapes, plain, width, y = [], [], 0.0, _ROW / 2
    stems: dict[int, complex] = {}  # Where the line down from the latest row of each depth ends.
    for depth, whole, whole_note in rows:
        label, note = label_of(whole, _LONGEST), label_of(whole_note, _LONGEST)
        plain.append(f"{'  ' * depth}{label} {note}".rstrip())
        left = depth * _INDENT
        if depth:
            corner = complex(stems[depth - 1].real, y)
            shapes.append(
                line([stems[depth - 1], corner, complex(left - 2, y)], stroke_opacity=0.45)
            )
            stems[depth - 1] = corner
        stems[depth] = complex(left + 4, y + _ROW / 2 - 2)
        for indent, call, result in _wrapped(label, note, _WIDTH - left):
            at = complex(left + indent, y)
            after = at + text_width(f"{call} " if call else "", SMALL_FONT_SIZE)
            shapes.append(text(at, call, SMALL_FONT_SIZE, **_STYLE))
            shapes.append(
                text(after, result, SMALL_FONT_SIZE, fill=BLUE, font_weight=600, **_STYLE)
            )
            width, y = max(width, after.real + text_width(result, SMALL_FONT_SIZE)), y + _ROW
    return panel(shapes, complex(width, y - _ROW / 2), "", caption, "\n".join(plain))


def _wrapped(label: str, note: str, room: float) -> list[tuple[int, str, str]]:
    """Split a row into lines, each with its indent and its parts of the label and the note."""
    hang = 2 * _INDENT
    columns = max(int((room - hang) / text_width(" ", SMALL_FONT_SIZE)), _LEAST_COLUMNS)
    *first, last = wrap(label, columns) or [""]
    ending = [(last, note)]
    if len(last) + len(note) >= columns:
        ending = [(last, ""), *(("", part) for part in wrap(note, columns))]
    lines = [*((part, "") for part in first), *ending]
    return [(hang if number else 0, *parts) for number, parts in enumerate(lines)]
