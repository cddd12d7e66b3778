"""Writing the term's own files, unless they are as they should be."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from grader._model.term import TermRun
from grader._plugins.contracts import Remark
from grader._support.files import write_atomically
from grader._support.translation import current_language, tr

from ..collecting.inputs import TERM_RECORD
from ..folder import LOCK, RECORD, Record, file_digest
from ..output.publishing import set_aside_edits
from ..plugins import call_each
from .record import TermRecord
from .standings import Outcome
from .tables import TOTALS, totals, uploads
from .unchanged import digest, files_digest


class TermSummary(NamedTuple):
    term: TermRun
    uploads: tuple[Path, ...]
    problems: tuple[Remark, ...] = ()  # Faults of ours that cost no grade.
    copies: tuple[Remark, ...] = ()  # Of tables that someone had edited.


def publish_term(term: TermRun, outcomes: Sequence[Outcome], record: TermRecord) -> TermSummary:
    out, remarks = term.folder, list(term.remarks)
    sharing = _sharing_a_gradebook(term, outcomes)
    joined = uploads(out, sharing, remarks)
    term = replace(term, remarks=tuple(remarks))
    to_upload = [out / name for name in joined]
    for week, outcome in zip(term.weeks, outcomes, strict=True):
        if outcome.summary and week.is_due and not (joined and week.name in sharing):
            to_upload += [out / week.name / name for name in outcome.summary.record.uploads]
    shown = msgspec.json.encode((term, record.weeks, joined), enc_hook=str)
    if record.stamp == _stamp(out, shown):
        return TermSummary(term, tuple(to_upload))
    copies = tuple(set_aside_edits(out, record.tables))
    tables = {TOTALS: totals(term), **joined}
    for name in record.tables.keys() - tables.keys():  # It would hold scores that are out of date.
        (out / Path(name).name).unlink(missing_ok=True)
    for name, content in tables.items():
        write_atomically(out / name, content)
    record.tables, record.stamp = {name: file_digest(out / name) for name in tables}, ""
    record.save(out)
    students = tuple(each.student for each in term.students)
    term = replace(term, former=tuple(sorted({*record.students} - {*students})))
    problems = [(tr("the term's files"), why) for why in call_each("grader_term_graded", term=term)]
    if not problems:
        record.students, record.stamp = students, _stamp(out, shown)
        record.save(out)
    return TermSummary(term, tuple(to_upload), tuple(problems), copies)


def withdraw_uploads(out: Path, record: TermRecord) -> None:
    """After a run that stopped, they may hold scores that the weeks no longer have."""
    for name, written in record.tables.items():
        if name != TOTALS and file_digest(path := out / Path(name).name) == written:
            path.unlink()


def _sharing_a_gradebook(term: TermRun, outcomes: Sequence[Outcome]) -> dict[str, Record]:
    """Leave out a week that is not due, whose scores are those of drafts."""
    books = [tuple(outcome.week.written.paths("gradebook")) for outcome in outcomes]
    shared = [book for book, uses in Counter(filter(None, books)).most_common(1) if uses > 1]
    return {
        week.name: outcome.summary.record
        for week, outcome, book in zip(term.weeks, outcomes, books, strict=True)
        if outcome.summary and week.is_due and book in shared
    }


def _stamp(out: Path, shown: bytes) -> str:
    own = (p for p in out.iterdir() if p.name not in (TERM_RECORD, LOCK))
    files = sorted(path for path in own if not (path / RECORD).exists())
    return digest(shown, current_language(), files_digest(files))
