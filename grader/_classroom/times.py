"""Reading a moment as people write it, and refusing one that could mean two things."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo, available_timezones

from .._errors import InputError, did_you_mean

_DAYS = (
    *("%Y %m %d", "%d %m %Y", "%m %d %Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"),
)
_CLOCKS = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p")
_MOMENT = re.compile(
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?"
    r"(?P<day>.+?)(?:[T,\s]+(?:at )?(?P<clock>\d\d?:[\d:.]+\s*(?:[AP]M)?)"
    r"\s*(?P<offset>Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?",
    re.IGNORECASE,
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
    advice = advice or "name a place, such as Europe/Madrid or America/New_York"
    raise InputError(f"{where}: {name!r} is not a time zone; {advice}")


def read_moment(text: str, zone: ZoneInfo | None, where: str) -> datetime:
    """Return the moment in UTC, where a difference is real elapsed time."""
    parts = _MOMENT.fullmatch(text.strip()) if len(text) < 100 else None
    days = _days(parts["day"]) if parts else []
    clock = _clock(parts["clock"] or "23:59") if parts else None
    problem = f"{where}: {text!r}"
    if not parts or not days or clock is None:
        raise InputError(f"{problem} is not a date and time; write it as 2026-10-02 23:59")
    readings = " or ".join(f"{day} {clock:%H:%M}" for day in days)
    if len(days) > 1:
        raise InputError(f"{problem} is ambiguous; write {readings}")
    if not parts["clock"]:
        raise InputError(f"{problem} has no time of day; write {readings} for the end of that day")
    if parts["offset"]:
        offset = parts["offset"] if parts["offset"][0] in "+-" else "Z"
        try:
            return datetime.fromisoformat(f"{days[0]}T{clock}{offset}").astimezone(UTC)
        except ValueError:
            raise InputError(f"{problem} has an impossible offset; write it as +02:00") from None
    if zone is None:
        raise InputError(
            f"{problem} has no time zone; set `timezone` in the course's file, "
            "or add an offset such as +02:00"
        )
    moment = datetime.combine(days[0], clock, zone)
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise InputError(f"{problem} falls in a change of the clocks; add an offset such as +02:00")
    return moment.astimezone(UTC)


def _days(text: str) -> list[date]:
    words = " ".join(re.findall(r"[^\s,./-]+", text))
    return sorted({found.date() for found in _readings(words, _DAYS) if 1970 < found.year < 9000})


def _clock(text: str) -> time | None:
    return next((found.time() for found in _readings("".join(text.split()), _CLOCKS)), None)


def _readings(text: str, formats: tuple[str, ...]) -> list[datetime]:
    readings = []
    for form in formats:
        with suppress(ValueError):
            readings.append(datetime.strptime(text, form))
    return readings
