"""An Excel workbook, as the text that its cells show."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any

from grader._intake.archives import MB, open_archive
from grader._support.errors import InputError, describe
from grader._support.translation import tr

MAX_UNPACKED_BYTES = 50 * MB
MAX_CELLS = 2_000_000  # Blank ones count, as a single far cell stands for all before it.
# In a cell's format, these are no codes: the quoted sign in 0"%" multiplies nothing by 100.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')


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
