"""Moodle's "Download all submissions": NAME_NUMBER_assignsubmission_KIND, as folders or flat."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader import Handin, Person, Source
from grader.provisional.support import LeftOut
from grader.translation import phrase, tr

from .folder import loose, nothing, whole

_ENTRY = re.compile(
    r"(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)", re.DOTALL
)
_ANONYMOUS = ("Participant", "Participante")
_NO_FILE = phrase("it is not a file submission")


def recognises(entries: Sequence[Path]) -> bool:
    return any(_ENTRY.fullmatch(entry.name) for entry in entries)


def read(entries: Sequence[Path]) -> Iterator[Handin | tuple[str, str]]:
    authors: dict[tuple[str, str], list[tuple[re.Match[str], Path]]] = defaultdict(list)
    for entry in entries:
        if match := _ENTRY.fullmatch(entry.name):
            authors[match["name"], match["number"] or ""].append((match, entry))
        else:
            yield LeftOut(entry.name, tr("its name is not one that Moodle gives"))
    for (name, number), found in authors.items():
        uploads = [(match, path) for match, path in found if match["kind"] == "file"]
        folders = [path for _, path in uploads if path.is_dir()]
        files = {match["file"]: path for match, path in uploads if path.is_file()}
        if folders:
            used, reader = folders[:1], whole(folders[0])
        elif files:
            used, reader = list(files.values()), loose(files)
        else:
            used, reader = [found[0][1]], nothing(tr(_NO_FILE))
        for match, path in found:
            if path not in used:
                instead = tr("{file} is graded instead", file=used[0].name)
                why = instead if match["kind"] == "file" else tr(_NO_FILE)
                yield LeftOut(path.name, why)
        # For a group, the number is the group's. The engine tries the name as a group's first.
        person = Person(
            "" if name in _ANONYMOUS else name, {"moodle": f"moodle:{number}"} if number else {}
        )
        yield Handin(f"{name}_{number}" if number else name, used[0].name, reader, person)


SOURCE = Source(
    "moodle",
    recognises,
    read,
    phrase(
        "a Moodle download gives no times, so no late penalty is applied, except "
        "where the adjustments give a `submitted` time; pass the worksheet as "
        "--gradebook for them"
    ),
)
