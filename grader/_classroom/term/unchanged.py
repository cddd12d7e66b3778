"""Knowing that a week is as it was left, without reading its work or its results again."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from stat import S_ISDIR

from grader._plugins.hooks import PROJECT
from grader._plugins.registry import installed

from ..collecting.inputs import Request
from ..folder import MARKS, SUITE
from ..grading.kept_suite import load_kept


def digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:32]


def inputs_digest(request: Request, slip_days: object) -> str:
    """Take this before grading, so that a file which changes meanwhile is read again."""
    assignment = request.assignment
    assert assignment.written_course
    files = [section.file for section in assignment.written_course.sections]
    paths = (*files, *request.submissions, *request.tables, request.out / MARKS)
    rules = load_kept(assignment, request.out / SUITE).rules()
    return digest(files_digest(paths), rules, assignment.settings, slip_days)


def files_digest(paths: Iterable[Path]) -> str:
    """Identify files, and all that folders hold, with the release that would read them."""
    states = [state for path in paths for state in _states(str(path.resolve()))]
    return digest(version(PROJECT), installed().plugins, states)


def _states(top: str) -> Iterator[tuple[object, ...]]:
    """The time of the last change of status shows a file that was copied in with its old date."""
    waiting = [top]
    while waiting:
        with suppress(OSError):  # Grading reports what cannot be read.
            about = os.lstat(path := waiting.pop())
            if S_ISDIR(about.st_mode):
                waiting += sorted(f"{path}/{name}" for name in os.listdir(path))  # noqa: PTH208
                yield (path,)
            else:
                yield path, about.st_size, about.st_mtime_ns, about.st_ctime_ns
