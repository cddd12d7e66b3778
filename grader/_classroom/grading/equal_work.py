"""Grading equal work once, with nothing of the student's own in that run.

The result is then theirs alike, whatever chance did, and tells none of them about another.
"""

import hashlib
import os
import re
from posixpath import commonpath, dirname
from typing import Any, NamedTuple

import msgspec

from grader._intake.names import is_notebook, is_python, suffix_of
from grader._model.result import Result
from grader._model.submission import Submission
from grader._model.suite import Suite
from grader._pipeline.grade import credited_to

_HALF = 32
_NOBODY = "submission"
_NAMING_FILES = ("message", "notes", "flags", "text")  # The keys of a result's sentences.


class Anonymous(NamedTuple):
    """Work as it is graded. In its files' names, `stand_in` has taken the place of `own`."""

    work: Submission
    stand_in: str = ""
    own: str = ""


def anonymous(work: Submission, suite: Suite) -> Anonymous:
    """Leave out the names that the code cannot depend on: a lone file's, or a folder around all."""
    if work.notes or not work.files:  # Then the result speaks of what else was handed in.
        return Anonymous(Submission("", work.files, work.notes, work.main, work.unread))
    if any(function.needs_file_names for function in suite.stored.functions):
        return Anonymous(Submission("", work.files, main=work.main, unread=work.unread))
    if len(work.files) == 1:
        (own,) = work.files
        suffix = ".ipynb" if is_notebook(own) else ".py" if is_python(own) else suffix_of(own)
        stand_in = _NOBODY + suffix
    else:
        own, stand_in = _unused_folder(work.files), f"{_NOBODY}/"
    files = {stand_in + name.removeprefix(own): content for name, content in work.files.items()}
    main = work.main and stand_in + work.main.removeprefix(own)
    return Anonymous(Submission("", files, main=main), stand_in, own)


def _unused_folder(files: dict[str, bytes]) -> str:
    """Give the folders around all the files, down to the first that an import could name."""
    around = ""
    for part in filter(None, commonpath(list(map(dirname, files))).split("/")):
        name = re.escape(os.fsencode(part))
        used = re.compile(rb"(?m)^[ \t#]*(?:from|import|include)\b.*\b%b\b" % name)
        if any(map(used.search, files.values())):
            break
        around += f"{part}/"
    return around


def grading_digest(rules: str, work: Submission, suite: Suite) -> str:
    """Identify all that decides the verdicts. The first half is the same for equal work."""
    graded = anonymous(work, suite).work
    shared = rules, graded.code_digest, graded.notes, graded.main, graded.unread
    own = rules, work.code_digest, work.notes, work.main, work.unread, work.version, work.flags
    return "".join(hashlib.sha256(ascii(f).encode()).hexdigest()[:_HALF] for f in (shared, own))


def likeness(digest: str) -> str:
    return digest[:_HALF]


def personal(result: Result, work: Submission, suite: Suite) -> Result:
    """Give the result of the anonymous `work` back its own names."""
    _, stand_in, own = anonymous(work, suite)

    def renamed(value: Any, key: str = "") -> Any:
        if key == "sources":
            return {renamed(file, "file"): text for file, text in value.items()}
        if isinstance(value, dict):
            return {name: renamed(inner, name) for name, inner in value.items()}
        if isinstance(value, list | tuple):
            return [renamed(inner, key) for inner in value]
        if key == "file":
            return value.replace(stand_in, own, 1)
        return value.replace(stand_in, own) if key in _NAMING_FILES else value

    if stand_in:
        result = msgspec.convert(renamed(msgspec.to_builtins(result)), Result)
    return credited_to(work, result)
