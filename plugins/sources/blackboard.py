"""Blackboard's "Assignment File Download": flat files named TITLE_USER_attempt_TIME_FILE.

Each attempt also has a receipt, TITLE_USER_attempt_TIME.txt. Its labels are translated, and so is
the word `attempt`, so it is read by its shape.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import pairwise
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from msgspec.structs import replace

from grader import Handin, InputError, Person, Source, Submission
from grader.provisional.support import LeftOut, listing, text_of
from grader.translation import tr

from .folder import are_most, loose, shared_start

_ENTRY = re.compile(
    r"(?P<stem>(?P<owner>.+?_.+?)_(?P<word>[^\d_]+)_(?P<time>20\d\d(?:-\d\d){5}))"
    r"(?:\.txt|_(?P<file>.+))",
    re.DOTALL,
)
_MAX_RECEIPT_BYTES = 1_000_000


class _Attempt(NamedTuple):
    stem: str
    owner: str  # TITLE_USER. Either may hold underscores.
    word: str
    clock: datetime
    paths: dict[str, Path]  # By what follows the stem, which for the receipt is nothing.


def recognises(entries: Sequence[Path]) -> bool:
    return are_most({path for each in _attempts(entries) for path in each.paths.values()}, entries)


def read(entries: Sequence[Path]) -> Iterator[Handin | tuple[str, str]]:
    attempts = _attempts(entries)
    known = {path for attempt in attempts for path in attempt.paths.values()}
    for entry in entries:
        if entry not in known:
            yield LeftOut(entry.name, tr("it is not a file as Blackboard names them"))
    authors = {each.owner: author for each in attempts if (author := _author(each))}
    titles = {owner[: -len(user) - 1] for owner, (user, _) in authors.items()}
    if len(titles) > 1:
        why = tr(
            "has several assignments, whose work is taken as attempts at one: {titles}",
            titles=listing(titles),
        )
        yield tr("the download"), why
    titles = titles or {"_".join(shared_start((each.owner for each in attempts), "_"))}
    for attempt in attempts:
        user, name = authors.get(attempt.owner) or _without_title(attempt.owner, titles)
        origin = attempt.paths[min(attempt.paths)].name
        person = Person(name, {"login": user})
        yield Handin(user, origin, partial(_read, attempt), person, clock=attempt.clock)


def _attempts(entries: Sequence[Path]) -> list[_Attempt]:
    paths: dict[tuple[str, ...], dict[str, Path]] = defaultdict(dict)
    for entry in entries:
        if (match := _ENTRY.fullmatch(_composed(entry.name))) and entry.is_file():
            paths[match.group("stem", "owner", "word", "time")][match["file"] or ""] = entry
    found = []
    for (stem, owner, word, time), own in paths.items():
        with suppress(ValueError):
            clock = datetime.strptime(time, "%Y-%m-%d-%H-%M-%S")
            found.append(_Attempt(stem, owner, word, clock, own))
    # Only a receipt shows that another word is a translation, and not, say, a student's name.
    words = {"attempt", *(each.word for each in found if each.word != "attempt" and _author(each))}
    return [attempt for attempt in found if attempt.word in words]


def _receipt(attempt: _Attempt) -> list[str]:
    """Give what follows the label in each line that is not blank."""
    with suppress(KeyError, OSError), attempt.paths[""].open("rb") as file:
        content = file.read(_MAX_RECEIPT_BYTES)
        text = _composed(text_of(content) or content.decode(errors="replace"))
        lines = filter(str.strip, text.splitlines())
        return [re.split("[:\uff1a]", line, maxsplit=1)[-1].strip() for line in lines]
    return []


def _author(attempt: _Attempt) -> tuple[str, str] | None:
    """Read the username and the name in `Name: Mira Okafor (mokafor)`. A group has only a name."""
    line = next(iter(_receipt(attempt)), "")
    name, _, user = line.removesuffix(")").rpartition("(")
    for author in ((line, line), (user, name.strip())):
        if author[0] and attempt.owner.casefold().endswith(f"_{author[0]}".casefold()):
            return author
    return None


def _without_title(owner: str, titles: set[str]) -> tuple[str, str]:
    title = max((each for each in titles if owner.startswith(f"{each}_")), key=len, default="")
    user = owner[len(title) + 1 :] if title else owner.partition("_")[2]
    return user, user if " " in user else ""  # Only a group's name has a space.


def _read(attempt: _Attempt, deadline: datetime | None) -> Submission:
    """Give the files back their names. The receipt has each on the line above Blackboard's own."""
    stored = {name: path for name, path in attempt.paths.items() if name}
    originals = {
        below.removeprefix(f"{attempt.stem}_"): PureWindowsPath(above).name
        for above, below in pairwise(_receipt(attempt))
        if below.startswith(f"{attempt.stem}_")
    }
    flags = []
    if len(originals) > len(stored):
        missing = listing(originals[name] for name in originals.keys() - stored.keys())
        flags.append(tr("the download lacks {files}, which the receipt lists", files=missing))
    if not stored:
        raise InputError(flags[0] if flags else tr("it has no file; read it for any typed text"))
    renamed = {originals.get(name) or name: path for name, path in stored.items()}
    work = loose(renamed if len(renamed) == len(stored) else stored)(deadline)
    return replace(work, flags=(*work.flags, *flags))


def _composed(text: str) -> str:
    """A Mac takes accents apart in names, but not in the receipt."""
    return unicodedata.normalize("NFC", text)


SOURCE = Source("blackboard", recognises, read)
