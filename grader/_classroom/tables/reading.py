"""Reading a table as people and spreadsheets save it."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from datetime import datetime, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from grader._intake.archives import MB, open_archive
from grader._support.errors import InputError, describe
from grader._support.text import text_of
from grader._support.translation import tr

from .table import Table

MAX_BYTES = 50_000_000
SEPARATORS = ",;\t|"
TITLE_ROWS = 30  # How far down the header may be.

MAX_UNPACKED_BYTES = 50 * MB
MAX_CELLS = 2_000_000  # Blank ones count, as a single far cell stands for all before it.
# In a cell's format, these are no codes: the quoted sign in 0"%" multiplies nothing by 100.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')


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


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def read_sheets(path: Path, content: bytes) -> dict[str, list[list[str]]]:
    """Return the rows of each sheet, by its name."""
    try:
        with open_archive(content, 10_000) as archive:
            if sum(each.file_size for each in archive.members.values()) > MAX_UNPACKED_BYTES:
                raise InputError(tr("it unpacks to over {most} MB", most=MAX_UNPACKED_BYTES // MB))
        sheets: dict[str, list[list[str]]] = {}
        with warnings.catch_warnings(action="ignore"):  # Of styles and the like, which are unused.
            for title, row in _rows(content):
                sheets.setdefault(title, []).append(row)
        return sheets
    except Exception as error:  # openpyxl raises whatever its parsers do.
        why = error if isinstance(error, InputError) else describe(error)
        raise InputError(
            tr(
                "{path} cannot be read as a workbook ({why}); in your spreadsheet, "
                'save the table alone as .xlsx or "CSV UTF-8"',
                path=path,
                why=why,
            )
        ) from None


def _rows(content: bytes) -> Iterator[tuple[str, list[str]]]:
    from openpyxl import load_workbook

    cells = 0
    with (
        closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as values,
        closing(load_workbook(io.BytesIO(content), read_only=True)) as formulas,
    ):
        pairs: Iterator[tuple[Any, Any]] = zip(values.worksheets, formulas.worksheets, strict=True)
        for shown, typed in pairs:
            shown.reset_dimensions()  # Some programs state too small a size.
            typed.reset_dimensions()
            for row, typed_row in zip(shown.iter_rows(), typed.iter_rows(), strict=True):
                if (cells := cells + len(row) + 1) > MAX_CELLS:
                    raise InputError(tr("it has over {most:,} cells", most=MAX_CELLS))
                yield shown.title, list(map(_text, row, typed_row))


def _text(cell: Any, typed: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that a script wrote has no value yet, which is not the same as a blank.
        return str(typed.value) if typed.data_type == "f" and cell.data_type == "n" else ""
    form = re.sub(r"\[.*?\]", "", cell.number_format or "").lower()
    codes = _LITERAL.sub("", form)
    if isinstance(value, datetime):
        moment = (value + timedelta(seconds=0.5)).replace(microsecond=0)
        return str(moment.date() if moment.time() == time() and "h" not in codes else moment)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if "%" in codes:
        return f"{100 * value:.15g}%"
    if "%" in form.replace("_%", ""):  # That is a gap as wide as the sign.
        return f"{value:.15g}%"
    sign = "+" if form.lstrip('"\\').startswith("+") and value >= 0 else ""
    # In text, a mark with exactly three digits after it could set off thousands.
    return sign + re.sub(r"(\.\d{3})$", r"\g<1>0", f"{value:.15g}")
