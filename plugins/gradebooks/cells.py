"""Writing cells that a spreadsheet reads as they are meant."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from grader import Result, Table

_CENT = Decimal("0.01")


def inert(text: str) -> str:
    """Keep text from being taken for a formula, even by a spreadsheet that splits on `;`."""
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+@-])", r"\1'", text)


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    content = text.getvalue().encode(errors="replace")
    # Excel garbles accents without the mark.
    return content if content.isascii() else codecs.BOM_UTF8 + content


def scaled(result: Result, maximum: float, *, capped: bool = False) -> str:
    """Give a score out of another maximum. Only a bonus lifts it above that, unless `capped`."""
    most = Decimal(str(maximum))
    share = Decimal(str(result.score)) * most / Decimal(str(result.max_score or 1))
    rounded = share.quantize(_CENT, ROUND_HALF_UP)
    if share > most and not capped:
        return str(rounded)
    return str(min(rounded, most.quantize(_CENT, ROUND_DOWN)))


def left_out(table: Table) -> list[tuple[str, str]]:
    return [("the gradebook", f"{part} is not used") for part in table.left_out]


def replaces(old: str, new: str) -> bool:
    """Whether a cell already holds some other grade."""
    try:
        return float(old.replace(",", ".")) != float(new)
    except ValueError:
        return old not in ("", "-")
