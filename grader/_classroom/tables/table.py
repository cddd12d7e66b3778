"""A table that has been read, and cells as people type them and spreadsheets read them."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader._support.errors import InputError
from grader._support.text import line_in
from grader._support.translation import tr, tr_n

SIGNS = ("+", "-", "−", "–")
_CELL_START, _FORMULA = r"(^|[;\t\r\n])", r'[\s"]*[=+@-]'
_UNSEEN = dict.fromkeys(map(ord, "\xad\u200b\u200e\u200f\u2060\ufeff"))  # Pasted in with a name.


def letters(text: str) -> str:
    """Keep what survives retyping: the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def inert(text: str) -> str:
    """Keep text from being taken for a formula, even by a spreadsheet that splits on `;`."""
    return re.sub(rf"{_CELL_START}(?={_FORMULA})", r"\1'", text)


def revived(text: str) -> str:
    """Undo `inert`."""
    return re.sub(rf"{_CELL_START}'(?={_FORMULA})", r"\1", text)


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    content = text.getvalue().encode(errors="replace")
    # Excel garbles accents without the mark.
    return content if content.isascii() else codecs.BOM_UTF8 + content


@dataclass(frozen=True)
class Table:
    """The rows below a header, by line number, all as wide as the header. From `read_table`."""

    path: Path
    header: list[str]
    rows: dict[int, list[str]]
    left_out: tuple[str, ...] = ()  # What else the file holds, such as "the sheet 'Notes'".

    letters = staticmethod(letters)  # How `column` compares names, for plugins that match others.
    inert, as_csv = staticmethod(inert), staticmethod(as_csv)  # For plugins that write tables.

    def has_column(self, *names: str) -> bool:
        return not set(map(letters, names)).isdisjoint(map(letters, self.header))

    def column(self, *names: str) -> int | None:
        """Find the column with one of these names, whatever its case, accents and spacing."""
        wanted = set(map(letters, names))
        found = [index for index, name in enumerate(self.header) if letters(name) in wanted]
        if len(found) > 1:
            first, second = (self.header[index] for index in found[:2])
            raise InputError(
                tr(
                    "{path}: columns {first!r} and {second!r} clash; keep one",
                    path=self.path,
                    first=first,
                    second=second,
                )
            )
        return found[0] if found else None

    def text(self, line: int, column: int | None) -> str:
        """Read a cell, with its spaces and accents in their usual form."""
        cell = "" if column is None else self.rows[line][column]
        return " ".join(unicodedata.normalize("NFC", cell.translate(_UNSEEN)).split())

    def number(self, line: int, column: int, *, signed: bool = False) -> float:
        """Read a number, with a decimal point or comma. Only a `signed` one may be negative."""
        text, sign = unicodedata.normalize("NFKC", self.text(line, column)), 1
        where = f"{line_in(self.path, line)}: {self.header[column]}"
        if signed and text.startswith(SIGNS):
            text, sign = text[1:].lstrip(), 1 if text[0] == "+" else -1
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
            raise InputError(
                tr(
                    "{where} is {text!r}, whose mark could set off thousands or decimals; write it "
                    "with no thousands mark, and not with exactly three decimals",
                    where=where,
                    text=text,
                )
            )
        if grouped := re.fullmatch(r"\d{1,3}([.,'\s])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+", text):
            text = text.replace(grouped[1], "")
        if not re.fullmatch(r"\+?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][+-]?0?\d)?", text):
            raise InputError(
                tr("{where} must be a number such as 17.5, not {text!r}", where=where, text=text)
            )
        return sign * float(text.replace(",", "."))


def unused_parts(table: Table, used: Iterable[int | None]) -> Iterator[tuple[str, str]]:
    """Give a remark that names whatever holds something, and is not among the `used` columns."""
    others = sorted(set(range(len(table.header))) - set(used))
    parts = [
        tr("the column {name!r}", name=table.header[index] or index + 1)
        for index in others
        if any(table.text(line, index) for line in table.rows)
    ]
    if parts := [*parts, *table.left_out]:
        why = tr_n(
            "{parts} is not used", "{parts} are not used", len(parts), parts=", ".join(parts)
        )
        yield str(table.path), why
