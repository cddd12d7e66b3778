"""Whether a built suite still fits its assignment, going by its folder and what its build read.

A build can read a file through a subprocess or a C library, where nothing can watch it. So every
file in the folder counts, but for those that are known to serve something else.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader._model.assignment import Assignment
from grader._model.submission import digest_of
from grader._model.suite import StoredPython, StoredSuite
from grader._plugins.kinds import other_languages
from grader._support.machine import cache_folder

PUBLIC_SEED, SECOND_SEED = 0, 1
LIBRARY = "<reference_solutions>"  # Stands for that package, wherever it is installed.
CONTENTS = "./"  # Stands for all that the assignment's folder holds.
_RECIPE = 11  # Raise this when a change to the builder should rebuild stored suites.

OPENS_NO_AUTHORS_FILE = True  # It opens whatever lies in the folder, such as students' work.

# What tools and editors leave about. A contest package may state its limit in `.timelimit`.
LITTER = re.compile(r"\.(?!timelimit$).*|__pycache__|node_modules|Thumbs\.db|.*~|#.*#")
# At the top: what builds follow more finely, the settings, text for people, and our reports.
_APART = re.compile(r"checks\.py|mistakes|assignment\.yaml|handout(\..+)?\.md|locale|.*\.html")
# One of these marks a class's output, a kit or a virtual environment.
_MARKERS = {".lock", "class.json", ".grader", "pyvenv.cfg", "conda-meta"}
_COURSE_KEY = re.compile(rb"\bextends\W*:")
# Every command takes this digest, so its cost has bounds.
_MOST_FOUND = 5_000  # Files under any one entry at the top.
_MOST_READ, _MOST_BYTES = 500, 1_000_000  # Files in all, and bytes of each.


@cache
def library_folder() -> Path | None:
    """Find `reference_solutions` without importing it: models depend on it, the engine does not."""
    spec = find_spec("reference_solutions")
    return Path(spec.origin).parent if spec and spec.origin else None


@cache
def library_files() -> dict[str, bytes]:
    if not (root := library_folder()):
        return {}
    return {p.relative_to(root.parent).as_posix(): p.read_bytes() for p in root.rglob("*.py")}


def seeds_of(assignment: Assignment, seed: int | None = None) -> tuple[int, int]:
    chosen = (seed, assignment.course.seed if assignment.course else None, SECOND_SEED)
    return PUBLIC_SEED, next(each for each in chosen if each is not None)


def languages_built_for(assignment: Assignment) -> tuple[str, ...]:
    """Only a course that allows another language pays for its checks and its known mistakes."""
    has_others = other_languages(assignment.settings, "function") and not assignment.format
    return tuple(sorted(assignment.settings.time_factors)) if has_others else ()


def digests(assignment: Assignment, names: Iterable[str]) -> dict[str, str]:
    """Identify files by their content, and folders, which end in a slash, by their listing."""
    return {name: _digest(assignment.folder, name) for name in sorted(names)}


def source_digest(assignment: Assignment, seeds: tuple[int, ...], reads: Mapping[str, str]) -> str:
    """Only files that were read count, so that a rebuild to the same cases regrades no class."""
    files = sorted((name, digest) for name, digest in reads.items() if digest and name[-1] != "/")
    recipe = _RECIPE, seeds, assignment.own_settings.allowed_packages, files
    return hashlib.sha256(ascii(recipe).encode()).hexdigest()


def is_current(stored: StoredSuite, assignment: Assignment) -> bool:
    for each in (each for each in stored.functions if isinstance(each, StoredPython)):
        if {*each.signatures} != {*other_languages(assignment.settings, each.kind)}:
            return False
    reads, seeds = digests(assignment, stored.reads), seeds_of(assignment)
    return (reads, source_digest(assignment, seeds, reads)) == (stored.reads, stored.source)


def _digest(folder: Path, name: str) -> str:
    if name == LIBRARY:
        return digest_of(library_files())
    if name == CONTENTS:
        return contents_digest(folder)
    if (path := folder / name).is_dir():
        names = (entry.name for entry in path.iterdir())
        content = ascii(sorted(n for n in names if not LITTER.fullmatch(n))).encode()
    elif path.is_file():
        content = path.read_bytes()
    else:
        return ""
    return hashlib.sha256(content).hexdigest()[:32]


class _File(NamedTuple):
    size: int
    name: str
    modified: int


def contents_digest(folder: Path) -> str:
    """Small files count by their content, so that a copy is the same. The rest go by their time."""
    tops = [entry for entry in _entries(folder) if not _APART.fullmatch(entry.name)]
    cache = str(cache_folder())
    files = [file for top in tops for file in islice(_files(top, top.name, cache), _MOST_FOUND)]
    marks: dict[str, object] = {}
    for number, file in enumerate(sorted(files)):
        if number >= _MOST_READ or file.size > _MOST_BYTES:
            marks[file.name] = file.size, file.modified
            continue
        with suppress(OSError):  # Then no build can read it either.
            content = (folder / file.name).read_bytes()
            if not (file.name.endswith((".yaml", ".yml")) and _COURSE_KEY.search(content)):
                marks[file.name] = hashlib.sha256(content).hexdigest()
    return hashlib.sha256(ascii(marks).encode()).hexdigest()[:32]


def _files(entry: os.DirEntry[str], name: str, cache: str) -> Iterator[_File]:
    if LITTER.fullmatch(entry.name) or entry.path == cache:
        return
    with suppress(OSError):
        if entry.is_file():
            about = entry.stat()
            yield _File(about.st_size, name, about.st_mtime_ns)
        elif entry.is_dir(follow_symlinks=False):
            inside = _entries(entry.path)
            if _MARKERS.isdisjoint(each.name for each in inside):
                for each in inside:
                    yield from _files(each, f"{name}/{each.name}", cache)


def _entries(folder: str | Path) -> list[os.DirEntry[str]]:
    """Files come first, so that a script is found before the folder of data beside it."""
    with os.scandir(folder) as entries:
        return sorted(entries, key=lambda each: (each.is_dir(follow_symlinks=False), each.name))
