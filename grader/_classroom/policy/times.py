"""Reading a moment as people write it, and refusing one that could mean two things."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo, available_timezones

from grader._support.errors import InputError, did_you_mean
from grader._support.text import either
from grader._support.translation import tr

from ..tables.table import letters

ORDERS = ("DMY", "MDY", "YMD")
_YEARS = range(1971, 9000)
_MONTHS = """
    january february march april may june july august september october november december
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
"""
_WEEKDAYS = """
    monday tuesday wednesday thursday friday saturday sunday
    lunes martes miercoles jueves viernes sabado domingo
"""
_FILLERS = re.compile(r"t|at|on|the|of|st|nd|rd|th|a|las?|el|del?|h")
_OTHER_CLOCK = re.compile(r"(?<= )(\d\d?)[.h](\d\d)(?![\d.])")  # As in 23.59 or 23h59.
# A zone's name is no offset, as EST ignores summer time.
_TIME = re.compile(
    r"""(?<![\d:.]) (?P<hour>\d\d?) (?=:\d\d | \ ?[ap]\.?\ ?m\b)
    (?P<rest>(?::\d\d){0,2} (?:\.\d+)?) (?!\d) \ ?(?:(?P<half>[ap])\.?\ ?m\b\.?)?
    \ ?(?P<utc>z|utc|gmt)? \ ?(?:(?P<hours>[+-]\d\d?) :?(?P<minutes>[0-5]\d)? $)?""",
    re.VERBOSE,
)


def read_zone(name: str, where: str) -> ZoneInfo:
    # Abbreviations such as EST are known too, but ignore summer time.
    if "/" in name or name == "UTC":
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name)
    known = {zone.lower(): zone for zone in available_timezones() if "/" in zone or zone == "UTC"}
    if (typed := name.strip().lower().replace(" ", "_")) in known:
        return ZoneInfo(known[typed])
    advice = did_you_mean(name, known.values())
    advice = advice or tr("name a place, such as Europe/Madrid or America/New_York")
    raise InputError(
        tr("{where}: {name!r} is not a time zone; {advice}", where=where, name=name, advice=advice)
    )


def read_moment(text: str, zone: ZoneInfo | None, where: str, order: str = "") -> datetime:
    """Return the moment in UTC, where a difference is real elapsed time."""
    problem = f"{where}: {text!r}"
    words = " ".join(text.lower().split()).replace("setiembre", "septiembre")
    words = _OTHER_CLOCK.sub(r"\1:\2", words.replace(" noon", " 12:00"))
    clock = _TIME.search(words)
    readings = _readings(words, clock, order) if len(text) < 100 else set()
    if not readings and order:
        raise InputError(
            tr(
                "{problem} is not a date and time in the course's date_order, {order}; "
                "write it as 2026-10-02 23:59",
                problem=problem,
                order=order,
            )
        )
    if not readings:
        raise InputError(
            tr("{problem} is not a date and time; write it as 2026-10-02 23:59", problem=problem)
        )
    choices = either(f"{moment:%Y-%m-%d %H:%M}" for moment in sorted(readings))
    if len(readings) > 1:
        raise InputError(
            tr(
                "{problem} is ambiguous; write {choices}, or set "
                "`date_order` to DMY or MDY in the course's file",
                problem=problem,
                choices=choices,
            )
        )
    moment = readings.pop()
    if not clock:
        raise InputError(
            tr(
                "{problem} has no time of day; write {choices} for the end of that day",
                problem=problem,
                choices=choices,
            )
        )
    if moment.tzinfo is None:
        if zone is None:
            raise InputError(
                tr(
                    "{problem} has no time zone; set `timezone` in the course's "
                    "file, or add an offset such as +02:00",
                    problem=problem,
                )
            )
        moment = moment.replace(tzinfo=zone)
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise InputError(
                tr(
                    "{problem} falls in a change of the clocks; add an offset such as +02:00",
                    problem=problem,
                )
            )
    return moment.astimezone(UTC)


def moments_at(clock: datetime, zone: ZoneInfo) -> list[datetime]:
    """Give the moment at which the clocks showed this, or two if they were being changed."""
    return sorted({clock.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)})


def _readings(text: str, clock: re.Match[str] | None, order: str) -> set[datetime]:
    """Give each moment that the text could mean. A day with no time is read as its end."""
    rest = text.replace(clock[0], " ", 1) if clock else text
    parts = map(letters, re.findall(r"\d+|[^\W\d]+", rest))
    fields = [part for part in parts if not _FILLERS.fullmatch(part)]
    for end in (0, -1):
        if len(fields) == 4 and _number_of(fields[end], _WEEKDAYS):
            del fields[end]
    if len(fields) != 3:
        return set()
    if len(fields[0]) == 4 and fields[0].isdigit():
        orders = ["YMD"]
    else:
        orders = [order] if order and all(map(str.isdigit, fields)) else ["DMY", "MDY"]
    readings = set()
    for each in orders:
        year, month, day = (fields[each.index(letter)] for letter in "YMD")
        with suppress(ValueError):
            moment = datetime(
                int(f"20{year}" if len(year) == 2 else year),
                int(month) if month.isdigit() else _number_of(month, _MONTHS, among=12),
                int(day),
            )
            if moment.year in _YEARS:
                readings.add(datetime.combine(moment, _time(clock) if clock else time(23, 59)))
    return readings


def _number_of(word: str, names: str, among: int = 7) -> int:
    """Count from 1 in either language, or give 0. Three letters of a name are enough."""
    found = (index for index, name in enumerate(names.split()) if name.startswith(word))
    return next((index % among + 1 for index in found if len(word) >= 3), 0)


def _time(clock: re.Match[str]) -> time:
    hour, offset = int(clock["hour"]), "Z" if clock["utc"] else ""
    if clock["half"] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    if clock["hours"]:
        offset = f"{clock['hours'].zfill(3)}:{clock['minutes'] or '00'}"
    return time.fromisoformat(f"{hour:02}{clock['rest']}{offset}")
