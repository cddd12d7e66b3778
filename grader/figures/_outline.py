"""A tree as an indented list, which stays legible on a phone however wide the tree is."""

from collections.abc import Sequence

from grader._model.result import Figure

from ._svg import BLUE, SMALL_FONT_SIZE, label_of, line, panel, text, text_width

_ROW, _INDENT, _LONGEST = 20, 14, 40
_STYLE = {"text_anchor": "start", "font_family": "ui-monospace, monospace"}


def outline(rows: Sequence[tuple[int, str, str]], caption: str) -> Figure:
    """Draw rows of a depth, a label and a note, each under the latest row that is less deep."""
    shapes, plain, width = [], [], 0.0
    latest: dict[int, complex] = {}
    for number, (depth, whole, whole_note) in enumerate(rows):
        label, note = label_of(whole, _LONGEST), label_of(whole_note, _LONGEST)
        at = latest[depth] = complex(depth * _INDENT, (number + 0.5) * _ROW)
        if depth:
            top = latest[depth - 1] + complex(4, _ROW / 2 - 2)
            shapes.append(line([top, complex(top.real, at.imag), at - 2], stroke_opacity=0.45))
        after = at + text_width(f"{label} ", SMALL_FONT_SIZE)
        shapes.append(text(at, label, SMALL_FONT_SIZE, **_STYLE))
        shapes.append(text(after, note, SMALL_FONT_SIZE, fill=BLUE, font_weight=600, **_STYLE))
        width = max(width, after.real + text_width(note, SMALL_FONT_SIZE))
        plain.append(f"{'  ' * depth}{label} {note}".rstrip())
    return panel(shapes, complex(width, len(rows) * _ROW), "", caption, "\n".join(plain))
