"""Chequered boards and ruled grids, as SVG and as text."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product

from grader._drawing.svg import (
    BLUE,
    INK,
    RED,
    Point,
    element,
    haloed_text,
    label_of,
    line,
    panel,
    rectangle,
    text,
    text_width,
    tinted,
)
from grader._model.result import Figure

Square = tuple[int, int]

LONGEST_SIDE = 40
LONGEST_LABELLED_SIDE = 16
NAME_SIZE = 11
PIECES = dict(zip("♚♛♜♝♞♟", "KQRBNP", strict=True))  # Terminals get the letter.


def board(
    rows: int,
    cols: int,
    labels: Mapping[Square, object] | None = None,
    *,
    path: Sequence[Square] = (),
    clashes: Iterable[tuple[Square, Square]] = (),
    boxed: Collection[Square] = (),
    circled: Collection[Square] = (),
    shaded: Collection[Square] = (),
    title: str = "",
    caption: str = "",
) -> Figure | None:
    """Draw a chessboard of up to 40 squares a side. A square is `(row, col)`.

    A thin line follows `path`, and a dashed one joins each pair in `clashes`. Whatever is off the
    board is left out. Past 16 squares a side, there are no labels and no text form.
    """
    if not (0 < rows <= LONGEST_SIDE and 0 < cols <= LONGEST_SIDE):
        return None
    table = _Table(labels or {}, range(rows), range(cols), boxed, circled, shaded)
    dark = (square for square in table.squares() if sum(square) % 2)
    stops = [table.centre(square) for square in path[: 2 * rows * cols] if table.holds(square)]
    shapes = [table.fill(dark, 0.1), line(stops, BLUE, 1.5, stroke_opacity=0.75)]
    return table.draw(shapes, clashes, title, caption, halo=bool(stops))


def grid(
    cells: Sequence[Sequence[object]],
    *,
    block: int = 0,
    row_names: Sequence[object] = (),
    col_names: Sequence[object] = (),
    clashes: Iterable[tuple[Square, Square]] = (),
    boxed: Collection[Square] = (),
    circled: Collection[Square] = (),
    shaded: Collection[Square] = (),
    title: str = "",
    caption: str = "",
) -> Figure | None:
    """Draw a table of up to 16 cells a side, in which None is an empty cell.

    `block` is the side of Sudoku's boxes. Rows and columns are numbered, unless they have names.
    The rest is as for `board`.
    """
    rows, cols = len(cells), max(map(len, cells), default=0)
    if not (0 < rows <= LONGEST_LABELLED_SIDE and 0 < cols <= LONGEST_LABELLED_SIDE):
        return None
    labels = {(r, c): value for r, row in enumerate(cells) for c, value in enumerate(row)}
    names = row_names or range(rows), col_names or range(cols)
    table = _Table(labels, *names, boxed, circled, shaded)
    rules = [table.rules(1, 0.6, 0.4), table.rules(block, 1.6, 0.8) if block else ""]
    return table.draw(rules, clashes, title, caption, block=block)


class _Table:
    """What boards and grids share: named rows and columns, labels and marks."""

    def __init__(
        self,
        labels: Mapping[Square, object],
        row_names: Sequence[object],
        col_names: Sequence[object],
        *marks: Collection[Square],
    ) -> None:
        self.rows, self.cols = list(map(label_of, row_names)), list(map(label_of, col_names))
        self.boxed, self.circled, self.shaded = map(set, marks)
        self.is_labelled = max(len(self.rows), len(self.cols)) <= LONGEST_LABELLED_SIDE
        if self.is_labelled:
            self.labels = {at: name for at in self.squares() if (name := label_of(labels.get(at)))}
            width = max(32, *(text_width(name) + 8 for name in [*self.labels.values(), *self.cols]))
            self.cell = complex(width, 32)
            self.origin = complex(max(text_width(name, NAME_SIZE) for name in self.rows) + 8, 18)
        else:
            self.labels, self.cell, self.origin = {}, 14 + 14j, 22 + 18j

    def squares(self) -> Iterator[Square]:
        return product(range(len(self.rows)), range(len(self.cols)))

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < len(self.rows) and 0 <= square[1] < len(self.cols)

    def corner(self, row: float, col: float) -> Point:
        return self.origin + complex(col * self.cell.real, row * self.cell.imag)

    def centre(self, square: Square) -> Point:
        return self.corner(*square) + self.cell / 2

    def fill(self, squares: Iterable[Square], opacity: float) -> str:
        outline = f"h{self.cell.real:g}v{self.cell.imag:g}h{-self.cell.real:g}z"
        corners = (self.corner(*square) for square in squares)
        path = "".join(f"M{at.real:g},{at.imag:g}{outline}" for at in corners)
        return element("path", d=path, fill_opacity=opacity) if path else ""

    def rules(self, every: int, width: float, opacity: float) -> str:
        rows, cols = len(self.rows), len(self.cols)
        ends = [(self.corner(r, 0), self.corner(r, cols)) for r in range(every, rows, every)]
        ends += [(self.corner(0, c), self.corner(rows, c)) for c in range(every, cols, every)]
        return "".join(line(pair, INK, width, stroke_opacity=opacity) for pair in ends)

    def draw(
        self,
        background: list[str],
        clashes: Iterable[tuple[Square, Square]],
        title: str,
        caption: str,
        *,
        block: int = 0,
        halo: bool = False,
    ) -> Figure:
        far = self.corner(len(self.rows), len(self.cols))
        frame = rectangle((self.origin + far) / 2, far - self.origin, fill="none", stroke=INK)
        shapes = [
            self.fill((square for square in self.squares() if square in self.shaded), 0.17),
            *background,
            frame,
            *self._names(),
            *(self._clash(*ends) for ends in clashes if all(map(self.holds, ends))),
            *self._marks(),
            *(self._label(square, halo) for square in self.labels),
        ]
        plain = "\n".join(self._lines(block)) if self.is_labelled else ""
        return panel(shapes, far, title, caption, plain, least_scale=0.5)  # Its marks are large.

    def _names(self) -> Iterator[str]:
        every = 1 if self.is_labelled else 5
        for r, name in list(enumerate(self.rows))[::every]:
            at = self.corner(r + 0.5, 0) - 6
            yield text(at, name, NAME_SIZE, text_anchor="end", opacity=0.7)
        for c, name in list(enumerate(self.cols))[::every]:
            yield text(self.corner(0, c + 0.5) - 10j, name, NAME_SIZE, opacity=0.7)

    def _clash(self, one: Square, other: Square) -> str:
        if one == other:
            return ""
        start, end = self.centre(one), self.centre(other)
        clear = (end - start) / abs(end - start) * self.cell.imag * 0.35  # Of the two labels.
        return line([start + clear, end - clear], RED, 2.5, stroke_dasharray="5 3")

    def _marks(self) -> Iterator[str]:
        size, width = (self.cell - 5 - 5j, 2.2) if self.is_labelled else (self.cell - 3 - 3j, 1.6)
        for square in self.squares():
            if square in self.circled:
                yield rectangle(self.centre(square), size, rx=size.imag / 2, **tinted(BLUE, width))
            if square in self.boxed:
                yield rectangle(self.centre(square), size, rx=2, **tinted(RED, width))

    def _label(self, square: Square, halo: bool) -> str:
        at, label = self.centre(square), self.labels[square]
        if label in PIECES:
            return text(at, f"{label}\ufe0e", 24)  # The selector keeps it from becoming an emoji.
        if halo:
            return haloed_text(at, label, 13)
        return text(at, label, 15, font_weight=700 if square in self.shaded else 400)

    def _lines(self, block: int) -> Iterator[str]:
        width = max(map(len, [*self.labels.values(), *self.cols]))
        margin = max(map(len, self.rows))

        def row(name: str, cells: list[str], bar: str) -> str:
            step = block or len(cells)
            groups = ("".join(cells[i : i + step]) for i in range(0, len(cells), step))
            return f"{name:>{margin}} {bar.join(groups)}".rstrip()

        yield row("", [f" {name:>{width}} " for name in self.cols], " ")
        for r, name in enumerate(self.rows):
            if block and r and r % block == 0:
                yield row("", ["-" * (width + 2)] * len(self.cols), "+")
            yield row(name, [self._cell_text((r, c), width) for c in range(len(self.cols))], "|")

    def _cell_text(self, square: Square, width: int) -> str:
        label = self.labels.get(square, ".")
        left, right = "[]" if square in self.boxed else "()" if square in self.circled else "  "
        return f"{left}{PIECES.get(label, label):>{width}}{right}"
