"""Reading a table as people and spreadsheets save it."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from grader._support.errors import InputError
from grader._support.text import text_of
from grader._support.translation import tr

from .table import Table
from .workbooks import is_workbook, read_sheets

MAX_BYTES = 50_000_000
SEPARATORS = ",;\t|"
TITLE_ROWS = 30  # How far down the header may be.


def read_table(path: Path, is_header: Callable[[Table], bool]) -> Table | None:
    """Read the table under the first row that passes `is_header`, or return None if none does."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(
            tr(
                "{path} is over {most} MB; is it the right file?",
                path=path,
                most=MAX_BYTES // 10**6,
            )
        )
    if is_workbook(content := path.read_bytes()):
        return _from_workbook(path, content, is_header)
    if (text := text_of(content)) is None or "\0" in text:
        raise InputError(
            tr('{path} is not a table that can be read; save it as .xlsx or "CSV UTF-8"', path=path)
        )
    lines = list(io.StringIO(text.rstrip("\x1a"), newline=""))
    tops = {}
    for separator in SEPARATORS:
        rows = (
            next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True))
            for line in lines
        )
        if top := _top(path, rows, is_header):
            tops[separator] = top
    if not tops:
        return None
    separator = max(tops, key=lambda separator: sum(map(bool, tops[separator][-1])))
    top = tops[separator]
    fix = tr("put quotes around any cell that holds {separator!r}", separator=separator)
    return _table(path, top, _split(path, lines, len(top), separator), fix)


def _from_workbook(path: Path, content: bytes, is_header: Callable[[Table], bool]) -> Table | None:
    sheets = read_sheets(path, content)
    tops = {name: top for name, rows in sheets.items() if (top := _top(path, rows, is_header))}
    if len(tops) > 1:
        *others, last = map(repr, tops)
        names = tr("{first} and {second}", first=", ".join(others), second=last)
        raise InputError(
            tr(
                "{path}: the sheets {names} could each be the table; keep one to a file",
                path=path,
                names=names,
            )
        )
    if not tops:
        return None
    name, top = tops.popitem()
    rows = enumerate(sheets.pop(name)[len(top) :], len(top) + 1)
    unused = (
        tr("the sheet {name!r}", name=other)
        for other, cells in sheets.items()
        if any(map(any, cells))
    )
    return _table(path, top, rows, tr("give that column a name"), unused)


def _top(
    path: Path, rows: Iterable[list[str]], is_header: Callable[[Table], bool]
) -> list[list[str]]:
    """Return the rows down to the header, or none if there is no header."""
    top = []
    for cells in islice(rows, TITLE_ROWS):
        top.append([cell.strip() for cell in cells])
        if is_header(Table(path, top[-1], {})):
            return top
    return []


def _split(
    path: Path, lines: list[str], above: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines[above:], delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        for cells in reader:
            yield line, cells
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            tr(
                "{path}, line {line} cannot be read ({error}); check its quotes",
                path=path,
                line=line,
                error=error,
            )
        ) from None


def _table(
    path: Path,
    top: list[list[str]],
    below: Iterable[tuple[int, list[str]]],
    fix: str,
    left_out: Iterable[str] = (),
) -> Table:
    *titles, header = top
    while not header[-1]:
        header.pop()
    rows, width = {}, len(header)
    for line, cells in below:
        if any(cell.strip() for cell in cells[width:]):
            raise InputError(
                tr(
                    "{path}, line {line} has more cells than the header; {fix}",
                    path=path,
                    line=line,
                    fix=fix,
                )
            )
        bare = [cell.strip() for cell in cells[:width]]
        if any(bare) and bare != header:
            rows[line] = cells[:width] + [""] * (width - len(cells))
    # A title is one cell. More may be a row that sorting moved up.
    above = (
        tr("line {line}", line=n) for n, cells in enumerate(titles, 1) if sum(map(bool, cells)) > 1
    )
    return Table(path, header, rows, (*above, *left_out))
