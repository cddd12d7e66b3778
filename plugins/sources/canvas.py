"""Canvas's "Download Submissions": flat files named NAME[_LATE]_USER_ATTACHMENT_FILE."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grader import Handin, Person, Source, Submission
from grader.provisional.support import LeftOut
from grader.translation import phrase, tr

from .folder import loose, nothing

_ENDING = r"_(?:(?P<attachment>\d{1,20})_(?P<file>.+)|(?:text|link)\.html)"
_ANONYMOUS = re.compile(r"(?P<late>(?i:late)_)?(?P<name>anon)_(?P<user>[A-Za-z0-9]{5})" + _ENDING)
_NAMED = re.compile(r"(?P<name>[^\sA-Z.]*?)(?P<late>_(?i:late))?_(?P<user>\d{1,20})" + _ENDING)
# Added when a name is uploaded again: a number, and from the eighth time a UUID.
_RESUBMITTED = re.compile(
    r"-(?:\d\d?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+){1,2}\Z)"
)
_NO_FILE = phrase("it is a text entry or a link, not a file")


def _parse(entry: Path) -> re.Match[str] | None:
    found = _ANONYMOUS.fullmatch(entry.name) or _NAMED.fullmatch(entry.name)
    return found if found and entry.is_file() else None


def recognises(entries: Sequence[Path]) -> bool:
    found = [match for match in map(_parse, entries) if match]
    # Names such as hw_1_2_ana.py fit the pattern too, but all have the same numbers.
    distinct = {(match["user"], match["attachment"]) for match in found}
    return 2 * len(found) >= len(entries) and 2 * len(distinct) > len(found)


def read(entries: Sequence[Path]) -> Iterator[Handin | tuple[str, str]]:
    users: dict[str, list[tuple[re.Match[str], Path]]] = defaultdict(list)
    for entry in entries:
        if match := _parse(entry):
            users[match["user"]].append((match, entry))
        else:
            yield LeftOut(entry.name, tr("its name is not one that Canvas gives"))
    for found in users.values():
        yield from _handin(found)


def _handin(found: list[tuple[re.Match[str], Path]]) -> Iterator[Handin | tuple[str, str]]:
    found.sort(key=lambda pair: -int(pair[0]["attachment"] or 0))  # Newest first.
    files = {match["file"]: path for match, path in reversed(found) if match["file"]}
    for match, path in found:
        if files and not match["file"]:
            yield LeftOut(path.name, tr(_NO_FILE))
    newest, path = found[0]
    name, user = newest["name"], newest["user"]
    anonymous = newest.re is _ANONYMOUS
    person = Person("", {"anonymous": user}) if anonymous else Person(name, {"canvas": user})
    reader = partial(_read, files) if files else nothing(tr(_NO_FILE))
    yield Handin(f"{name}_{user}", path.name, reader, person, late=bool(newest["late"]))


def _read(files: dict[str, Path], deadline: datetime | None) -> Submission:
    """Take Canvas's numbers off the names. `files` has the newest last."""
    uploaded = loose(files)(deadline).files if len(files) > 1 else {}
    kept: dict[str, str] = {}
    set_aside = []
    for name in reversed(files):
        # A number that another file uses, as in `#include "lab-2.h"`, is the student's own.
        is_own = any(name.encode() in code for other, code in uploaded.items() if other != name)
        original = name if is_own else _RESUBMITTED.sub("", name)
        later = kept.setdefault(original, name)
        if uploaded.get(name) != uploaded.get(later):
            set_aside.append(
                tr(
                    "{file} was set aside, as {later} seems a later version of it",
                    file=name,
                    later=later,
                )
            )
    work = loose({original: files[name] for original, name in kept.items()})(deadline)
    return replace(work, notes=(*work.notes, *set_aside), flags=(*work.flags, *set_aside))


SOURCE = Source(
    "canvas",
    recognises,
    read,
    phrase(
        "a Canvas download gives no times, so no late penalty is applied, except "
        "where the adjustments give a `submitted` time"
    ),
)
