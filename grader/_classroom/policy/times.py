"""Reading a moment as people write it, and refusing one that could mean two things."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from grader._support.errors import InputError, did_you_mean
from grader._support.translation import tr

from ..wording import either

ORDERS = ("DMY", "MDY", "YMD")
_YEARS = range(1971, 9000)
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:\d\d)?")
_IN_NUMBERS = re.compile(r"(?<![\d:])(\d+)[-/., ]+(\d+)[-/., ]+(\d+)(?![\d:])")
_OFFSET = re.compile(r"(Z|UTC|GMT|:\d\d[^+-]*[+-]\d\d?(:?\d\d)?)$", re.IGNORECASE)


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
    readings = _readings(text.strip(), order) if len(text) < 100 else {}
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
    choices = either(
        f"{moment:%Y-%m-%d %H:%M}" if timed else f"{moment:%Y-%m-%d} 23:59"
        for moment, timed in sorted(readings.items())
    )
    if len(readings) > 1:
        raise InputError(
            tr(
                "{problem} is ambiguous; write {choices}, or set "
                "`date_order` to DMY or MDY in the course's file",
                problem=problem,
                choices=choices,
            )
        )
    moment, timed = readings.popitem()
    if not timed:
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


def _readings(text: str, order: str) -> dict[datetime, bool]:
    """Map each moment that the text could mean to whether it gives the time of day."""
    if _ISO.fullmatch(text):  # The usual spelling, which need not wait for dateparser to load.
        with suppress(ValueError):
            return {moment: True} if (moment := datetime.fromisoformat(text)).year in _YEARS else {}
        return {}
    text = re.sub(r"(?i)(?<![a-z])([ap])\.\s?m\.?", r"\1m", text)  # Spanish writes "p. m."
    orders = ["DMY", "MDY"]
    if numbers := _IN_NUMBERS.search(text):
        orders = ["YMD"] if len(numbers[1]) == 4 else [order] if order else orders
    readings = {}
    for each in orders:
        found = _parser(each).get_date_data(text)
        if (moment := found.date_obj) is None or moment.year not in _YEARS:
            continue
        # Where one order fails, dateparser tries others. It also takes EST, summer or not.
        swapped = numbers and int(numbers[1 + each.index("M")]) != moment.month
        if not swapped and (moment.tzinfo is None or _OFFSET.search(text)):
            readings[moment] = found.period == "time"
    return readings


@cache
def _parser(order: str) -> Any:
    from dateparser.date import DateDataParser

    settings: Any = {
        "DATE_ORDER": order,
        "PARSERS": ["absolute-time"],
        "STRICT_PARSING": True,
        "RETURN_TIME_AS_PERIOD": True,
        "TIMEZONE": "UTC",
    }
    return DateDataParser(languages=["en", "es"], settings=settings)
