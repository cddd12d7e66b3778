"""term.json: what is up to date in a term's folder. Deleting it costs only time."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from grader._plugins.contracts import Remark
from grader._support.files import write_atomically

from ..collecting.inputs import TERM_RECORD


class Done(Struct, frozen=True):
    """The digests of what a week was graded from, and of its folder afterwards."""

    inputs: str
    folder: str
    remarks: tuple[Remark, ...] = ()


class TermRecord(Struct):
    schema: Literal[1] = 1
    language: str | None = None  # From --language.
    students: tuple[str, ...] = ()
    weeks: dict[str, Done] = {}
    tables: dict[str, str] = {}  # The digest of each, which shows an edit by hand.
    stamp: str = ""  # Identifies the term's own files, with all that they show.

    def save(self, out: Path) -> None:
        write_atomically(out / TERM_RECORD, msgspec.json.encode(self))


def read_record(out: Path) -> TermRecord:
    with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode((out / TERM_RECORD).read_bytes(), type=TermRecord)
    return TermRecord()
