"""A graded term, as its pages and tables show it."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

State = Literal[
    "graded", "missing", "excused", "in doubt", "to mark", "no grade", "not due", "no download"
]
COUNTED = ("graded", "missing", "in doubt")


class Standing(Struct, frozen=True):
    """How one student stands in one week."""

    state: State
    score: float | None = None
    percent: float | None = None
    slip_days: int = 0  # Used on this week.
    reasons: tuple[str, ...] = ()  # Of penalties and exceptions, as the student reads them.
    student: str = ""  # Their id in the week's folder, if they have a result there.
    dropped: bool = False
    may_move: bool = False  # Whether more work, a mark or a decision is still expected.


class StudentTerm(Struct, frozen=True):
    student: str
    name: str
    weeks: tuple[Standing, ...]
    total: float | None  # The weighted percentage of the weeks that count.
    is_final: bool

    @property
    def slip_days_used(self) -> int:
        return sum(week.slip_days for week in self.weeks)


class TermWeek(Struct, frozen=True):
    name: str  # Also that of its folder.
    title: str
    weight: float
    due: str = ""
    is_graded: bool = False
    is_due: bool = False
    max_score: float = 0
    to_mark: dict[str, int] = {}  # The items that are left, by marker. "" is anyone.
    remarks: tuple[tuple[str, str], ...] = ()


class TermRun(Struct, frozen=True):
    folder: Path
    title: str
    slip_days: int
    drop_lowest: int
    weeks: tuple[TermWeek, ...]  # In the order of the term's file.
    students: tuple[StudentTerm, ...]
    remarks: tuple[tuple[str, str], ...] = ()
    former: tuple[str, ...] = ()  # The ids that were in the term last time, and are not now.
