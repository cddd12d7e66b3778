"""Brightspace's download: a folder `USER-ASSIGNMENT - NAME - TIME` for each attempt.

Older ones are flat, and add ` - FILE` to that name.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader import Handin, InputError, Person, Source
from grader.provisional.support import LeftOut
from grader.translation import tr

from .folder import are_most, loose, whole

_START = re.compile(r"(\d+)-(\d+) - ")
# The time has lost its colon: "Oct 2, 2026 604 PM", or "2 de octubre de 2026 1804".
_ENTRY = re.compile(
    _START.pattern + r"(?P<name>.+?) ?- (?P<date>(?:(?! - ).){3,40}?20\d\d),?"
    r"\s(?P<hour>\d\d?)[:._]?(?P<minute>\d\d)(?:\s?(?P<half>[ap])\.?\s?m[._]?)?"
    r"(?: - (?P<file>.+)|(?P<zip>\.zip))?",
    re.IGNORECASE | re.DOTALL,
)
_MONTHS = """
    january february march april may june july august september october november december
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
"""
# Some sites put the student's number before their name, and a team's name may come there too.
_NUMBERED = re.compile(r"([A-Za-z]{0,3}\d{5,})(?: - |[ _])(.+)")
_TEAM = re.compile(r"(.*\d.*) - \D+")


class _Entry(NamedTuple):
    path: Path
    numbers: tuple[str, str]
    name: str
    clock: datetime
    file: str  # Empty if it is the whole attempt.


def recognises(entries: Sequence[Path]) -> bool:
    return are_most(set(filter(_parse, entries)), entries)


def read(entries: Sequence[Path]) -> Iterator[Handin | tuple[str, str]]:
    found = []
    for path in entries:
        if entry := _parse(path):
            found.append(entry)
        elif _START.match(path.name):  # Passing over it could let an older attempt count.
            raise InputError(
                tr(
                    "the time in {name} cannot be read; write it as in `Oct 2, 2026 604 PM`, "
                    "or download the work again in English",
                    name=path.name,
                )
            )
        elif path.name.lower() != "index.html":
            yield LeftOut(path.name, tr("its name is not one that Brightspace gives"))
    # The order of the numbers is not documented, but the assignment's is everyone's.
    firsts, names = {each.numbers[0] for each in found}, {each.name for each in found}
    is_swapped = len(firsts) == 1 and len(names) > 1 and len({e.numbers for e in found}) > 1
    attempts: dict[tuple[str, datetime], list[_Entry]] = defaultdict(list)
    for entry in found:
        attempts[entry.numbers[is_swapped], entry.clock].append(entry)
    for (number, _), parts in attempts.items():
        yield from _handin(number, parts)


def _handin(number: str, parts: list[_Entry]) -> Iterator[Handin | tuple[str, str]]:
    first = min(parts, key=lambda part: part.file)
    if first.file:
        reader = loose({part.file: part.path for part in parts})
    else:
        reader, why = whole(first.path), tr("{file} is graded instead", file=first.path.name)
        yield from (LeftOut(part.path.name, why) for part in parts if part != first)
    name, ids = first.name, {"brightspace": f"brightspace:{number}"}
    if numbered := _NUMBERED.fullmatch(name):
        ids["id"], name = numbered.groups()
    elif team := _TEAM.fullmatch(name):
        name = team[1]
    yield Handin(f"{name}_{number}", first.path.name, reader, Person(name, ids), clock=first.clock)


def _parse(path: Path) -> _Entry | None:
    match = _ENTRY.fullmatch(path.name)
    if not (match and (clock := _clock(match))):
        return None
    file = "" if path.is_dir() or match["zip"] else match["file"]
    return None if file is None else _Entry(path, (match[1], match[2]), match["name"], clock, file)


def _clock(match: re.Match[str]) -> datetime | None:
    """Only a month that is named can be told from the day."""
    words = tuple(re.findall(r"[^\W\d]{3,}", match["date"].lower()))
    hour = int(match["hour"])
    if match["half"] and hour <= 12:
        hour = hour % 12 + (12 if match["half"].lower() == "p" else 0)
    with suppress(ValueError):
        (month,) = {i % 12 + 1 for i, name in enumerate(_MONTHS.split()) if name.startswith(words)}
        day, year = map(int, re.findall(r"\d+", match["date"]))
        return datetime(year, month, day, hour, int(match["minute"]))
    return None


SOURCE = Source("brightspace", recognises, read)
