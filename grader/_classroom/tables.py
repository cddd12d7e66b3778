"""Reading a table as people and spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from .._errors import InputError

MAX_BYTES = 50_000_000
SEPARATORS = ",;\t|"
TITLE_ROWS = 30  # How far down the header may be.


def letters(text: str) -> str:
    """Keep what survives retyping: the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@dataclass(frozen=True)
class Table:
    """The rows below a header, by line number, all as wide as the header. From `read_table`."""

    path: Path
    header: list[str]
    rows: dict[int, list[str]]

    letters = staticmethod(letters)  # How `column` compares names, for plugins that match others.

    def column(self, *names: str) -> int | None:
        """Find the column with one of these names, whatever its case, accents and spacing."""
        wanted = set(map(letters, names))
        found = [index for index, name in enumerate(self.header) if letters(name) in wanted]
        if len(found) > 1:
            first, second = (self.header[index] for index in found[:2])
            raise InputError(f"{self.path}: columns {first!r} and {second!r} clash; keep one")
        return found[0] if found else None

    def text(self, line: int, column: int | None) -> str:
        """Read a cell, with its spaces and accents in their usual form."""
        cell = "" if column is None else self.rows[line][column]
        return " ".join(unicodedata.normalize("NFC", cell).split())

    def number(self, line: int, column: int) -> float:
        """Read a number that is not negative, with a decimal point or comma."""
        text = unicodedata.normalize("NFKC", self.text(line, column))
        where = f"{self.path}, line {line}: {self.header[column]}"
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
            raise InputError(
                f"{where} is {text!r}, whose mark could set off thousands or decimals; "
                "write it with no thousands mark, and not with exactly three decimals"
            )
        if grouped := re.fullmatch(r"\d{1,3}([.,'\s])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+", text):
            text = text.replace(grouped[1], "")
        if not re.fullmatch(r"\+?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][+-]?0?\d)?", text):
            raise InputError(f"{where} must be a number such as 17.5, not {text!r}")
        return float(text.replace(",", "."))


def read_table(path: Path, is_header: Callable[[Table], bool]) -> Table | None:
    """Read the table under the first row that passes `is_header`, or return None if none does."""
    text = _text_of(path)
    starts = []
    for separator in SEPARATORS:
        lines = islice(io.StringIO(text, newline=""), TITLE_ROWS)
        for skipped, line in enumerate(lines):
            cells = next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True))
            header = [cell.strip() for cell in cells]
            if is_header(Table(path, header, {})):
                starts.append((sum(map(bool, header)), skipped, separator, header))
                break
    if not starts:
        return None
    _, skipped, separator, header = max(starts, key=lambda start: start[0])
    while not header[-1]:
        header.pop()
    return Table(path, header, _rows(path, text, skipped + 1, separator, header))


def _text_of(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 10**6} MB; is it the right file?")
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f'{path} is not UTF-8 text; save it as "CSV UTF-8"')
    return text


def _rows(
    path: Path, text: str, above: int, separator: str, header: list[str]
) -> dict[int, list[str]]:
    lines = islice(io.StringIO(text.rstrip("\x1a"), newline=""), above, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line, width = {}, above + 1, len(header)
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[width:]):
                raise InputError(
                    f"{path}, line {line} has more cells than the header; "
                    f"put quotes around any cell that holds {separator!r}"
                )
            bare = [cell.strip() for cell in cells[:width]]
            if any(bare) and bare != header:
                rows[line] = cells[:width] + [""] * (width - len(cells))
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}, line {line} cannot be read ({error}); check its quotes"
        ) from None
    return rows
