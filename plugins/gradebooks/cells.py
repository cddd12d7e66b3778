"""Writing cells that a spreadsheet reads as they are meant."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from grader import Result, Table
from grader.translation import tr

_CENT = Decimal("0.01")
inert, as_csv = Table.inert, Table.as_csv


def scaled(result: Result, maximum: float, *, capped: bool = False) -> str:
    """Give a score out of another maximum. Only a bonus lifts it above that, unless `capped`."""
    most = Decimal(str(maximum))
    share = Decimal(str(result.score)) * most / Decimal(str(result.max_score or 1))
    rounded = share.quantize(_CENT, ROUND_HALF_UP)
    if share > most and not capped:
        return str(rounded)
    return str(min(rounded, most.quantize(_CENT, ROUND_DOWN)))


def left_out(table: Table) -> list[tuple[str, str]]:
    return [(tr("the gradebook"), tr("{part} is not used", part=part)) for part in table.left_out]


def replaces(old: str, new: str) -> bool:
    """Whether a cell already holds some other grade."""
    try:
        return float(old.replace(",", ".")) != float(new)
    except ValueError:
        return old not in ("", "-")
