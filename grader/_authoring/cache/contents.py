"""A digest of what an assignment's folder holds.

A build can read a file through a subprocess or a C library, where nothing can watch it. So every
file counts, but for those that are known to serve something else.
"""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader._support.cache import cache_folder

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
