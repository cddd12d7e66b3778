"""Gradescope's "Export Submissions": a folder for each submission, and a YAML file about them."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
import yaml

from grader import Handin, InputError, Person, Source
from grader.provisional.support import LeftOut
from grader.translation import tr

from .folder import loose, nothing, whole

METADATA = "submission_metadata.yml"
_KEY = re.compile(r"""[^\s#%.:-].*:\s*|["'].*:\s*""")
_WANTED = (":submitters:", ":created_at:")


def recognises(entries: Sequence[Path]) -> bool:
    return any(entry.name == METADATA for entry in entries)


def read(entries: Sequence[Path]) -> Iterator[Handin | tuple[str, str]]:
    paths = {entry.name: entry for entry in entries}
    if METADATA not in paths:
        raise InputError(
            tr("there is no {file}; give the whole of Gradescope's export", file=METADATA)
        )
    for key, about in _submissions(paths.pop(METADATA)):
        path = paths.pop(key, None)
        if path is None:
            reader = nothing(tr("the export lists it, but does not hold it"))
        else:
            reader = whole(path) if path.is_dir() else loose({key: path})
        if (time := _time(about.get(":created_at"))) is None:
            why = tr(
                "has no readable time, so no late penalty is applied, except where the "
                "adjustments give a `submitted` time"
            )
            yield key, why
        for submitter in about.get(":submitters") or [{}]:
            ids = {kind: submitter.get(f":{kind}") for kind in ("sid", "email")}
            person = Person(submitter.get(":name") or "", {k: v for k, v in ids.items() if v})
            student = "_".join(filter(None, [person.name, ids["sid"] or ids["email"]]))
            yield Handin(student or key, key, reader, person, time)
    for key, path in paths.items():
        if path.is_dir():
            yield key, tr("is not in {file}, so its author is unknown", file=METADATA)
            yield Handin(key, key, whole(path), Person("", {}))
        else:
            yield LeftOut(key, tr("it is not in {file}", file=METADATA))


def _submissions(file: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    # Every scalar stays text: a student id may begin with a zero.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        for key, about in (yaml.load(_without_results(file), loader) or {}).items():
            about = {name: value for name, value in (about or {}).items() if value}
            submitters = [
                {name: text for name, text in each.items() if isinstance(text, str)}
                for each in msgspec.convert(about.get(":submitters", []), list[dict[str, Any]])
            ]
            yield key, about | {":submitters": submitters}
    except (yaml.YAMLError, msgspec.ValidationError, AttributeError, RecursionError) as error:
        problem = getattr(error, "problem", None) or tr("it is not a list of submissions")
        raise InputError(
            tr("{file} cannot be read ({problem}); export it again", file=METADATA, problem=problem)
        ) from None


def _without_results(file: Path) -> str:
    """Keep the two keys in use. The rest can be huge, and real exports have a stray `...` line."""
    kept, keeping, depth = [], False, 0
    with file.open(encoding="utf-8-sig", errors="replace") as lines:
        for line in lines:
            text = line.lstrip(" ")
            indent = len(line) - len(text)
            if indent == 0 and _KEY.fullmatch(line):
                kept.append(line)
                keeping, depth = False, 0
            elif indent and text.strip():
                depth = depth or indent
                if indent == depth and not text.startswith("-"):
                    keeping = re.sub("[\"']", "", text).startswith(_WANTED)
                if keeping:
                    kept.append(line)
    return "".join(kept)


def _time(text: object) -> datetime | None:
    try:
        time = datetime.fromisoformat(re.sub(r" (?=[Z+-])", "", str(text)))
    except ValueError:
        return None
    return time.astimezone(UTC) if time.tzinfo else None


SOURCE = Source("gradescope", recognises, read)
