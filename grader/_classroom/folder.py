"""A class's output folder: its lock, its record, and the stored results."""

import hashlib
import os
import re
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader._assignments.finding import known
from grader._model.result import Attachment, Result
from grader._plugins.contracts import ClassRun, Person, Remark
from grader._support.errors import InputError
from grader._support.files import UNFINISHED, wait_for_lock, write_atomically
from grader._support.translation import ENGLISH, current_language, speaking, tr

from .grading.equal_work import likeness
from .marks.rubrics import Rubrics
from .policy.scores import Policy, Terms

LOCK, RECORD, RESULTS, SUITE = ".lock", "class.json", "results", "suite"
MARKS, ATTEMPTS, SHARED, CHANGES = "marks", "attempts", "verdicts", "changes.csv"
ATTACHMENTS = "attachments"
_NOT_PAGES = (RECORD, RESULTS, SUITE, MARKS, ATTEMPTS, SHARED, CHANGES, ATTACHMENTS)
_BY_OTHER_COMMANDS = ("similar.html", "similar.csv")  # No reason to write the pages again.
KEPT_GRADEBOOK = "gradebook-as-given.csv"
_SHA256 = re.compile("[0-9a-f]{64}")
_DAMAGE = (msgspec.DecodeError, UnicodeDecodeError)


class Basis(Struct, frozen=True, array_like=True, gc=False):
    """What a score was made of, by which a later run says why it has changed."""

    work: str
    grading: str
    checks: float | None
    marks: tuple[float | None, ...]
    adjustments: tuple[str, ...]
    levels: tuple[tuple[str, str], ...] = ()  # Each item that was given one, with its name.


def basis_of(result: Result) -> Basis:
    return Basis(
        result.submission_digest[:8],
        result.grading_digest[:8],
        result.raw_score,
        tuple(mark.points for mark in result.marks),
        tuple(each.reason for each in result.adjustments),
        tuple((mark.item, mark.level) for mark in result.marks if mark.level),
    )


class Inputs(Struct, frozen=True, omit_defaults=True):
    """What graded a class. Paths are relative to its folder, which then lay at `folder`."""

    folder: str
    assignment: str  # A path, which always holds a slash, or an installed name.
    has_course_file: bool = False
    submissions: tuple[str, ...] = ()
    rosters: tuple[str, ...] = ()
    adjustments: tuple[str, ...] = ()
    gradebook: str = ""
    source: str | None = None
    language: str | None = None
    digests: dict[str, str] = {}  # Of those that are files.


class _Digest(Struct):
    grading_digest: str = ""


class _Attached(Struct):
    attachments: tuple[Attachment, ...] | None = None


class Graded(Struct, frozen=True, omit_defaults=True, gc=False):
    student: str
    score: float | None
    row: int | None = None  # Their index among the gradebook's people.
    origin: str = ""  # Where their work is. Kept only with a row.
    to_mark: bool = False
    name: str = ""
    ids: dict[str, str] = {}  # By kind, where they have more than `student`.
    teams: tuple[str, ...] = ()  # Their group's name, and any hand-in that they share.
    terms: Terms | None = None  # Kept only with a policy.
    held: bool = False  # Whether the score waits for the instructor, before it is uploaded.
    basis: Basis | None = None
    excused: bool = False
    no_code: bool = False  # Whether something was handed in, but no code could be found in it.
    unmatched: bool = False  # Whether there is a class list, in which they were not found.

    @property
    def person(self) -> Person:
        ids = self.ids or {"student": self.student}
        return Person(self.name or self.student, ids, self.teams[0] if self.teams else "")


class Record(Struct, frozen=True, kw_only=True):
    """All that is needed, beside the results, to write the class's files again."""

    schema: Literal[1] = 1
    assignment: str
    title: str = ""
    language: str = ENGLISH  # The one that the class was graded in.
    inputs: Inputs | None = None
    speeds: dict[str, float] = {}  # The reading of each machine that has graded it.
    source: str = ""
    max_score: float = 0
    finished: bool = False  # Whether `students` describes the results.
    students: tuple[Graded, ...] = ()
    absent: tuple[tuple[str, str], ...] = ()
    remarks: tuple[Remark, ...] = ()
    adjusted: bool = False  # Whether a table of adjustments was given.
    gradebook: str = ""  # The digest of the copy that is kept.
    gradebook_file: str = KEPT_GRADEBOOK
    column: str | None = None
    # For each decision in the adjustments, the digest of the work that it was first applied to.
    decisions: dict[str, str] = {}
    policy: Policy | None = None  # Kept only if it has items to mark, or in a term.
    in_term: bool = False
    # In a term: the `absent` in full, and the number of exceptions that name nobody.
    without_work: tuple[Graded, ...] = ()
    unapplied: int = 0
    # For each row of marks that does not say so, the work that it was first applied to.
    marked: dict[str, str] = {}
    mark_remarks: tuple[Remark, ...] = ()
    dealt: dict[str, dict[str, str]] = {}  # By item, each student's marker.
    # The rest describes what was written from the above. `stamp` is empty unless it is all there.
    uploads: tuple[str, ...] = ()
    upload_remarks: tuple[Remark, ...] = ()
    tables: dict[str, str] = {}  # The digest of each, which shows an edit by hand.
    stamp: str = ""

    @property
    def items(self) -> dict[str, float]:
        return self.policy.manual if self.policy else {}

    @property
    def rubrics(self) -> Rubrics:
        return self.policy.rubrics if self.policy else {}

    @property
    def ungraded(self) -> list[str]:
        """List the students on whom the grader failed."""
        return [each.student for each in self.students if each.score is None and not each.to_mark]

    @property
    def all_remarks(self) -> tuple[Remark, ...]:
        return *self.remarks, *self.mark_remarks, *self.upload_remarks

    def marker_of(self, student: str, item: str) -> str:
        """Name whoever is to mark it, or give nothing if the course names nobody."""
        return self.dealt.get(item, {}).get(student, "")


@dataclass(frozen=True)
class ClassFolder:
    path: Path

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out. The system frees the lock, however this process ends."""
        self.path.mkdir(parents=True, exist_ok=True)
        with (self.path / LOCK).open("ab") as file:
            if not wait_for_lock(file.fileno(), 2):  # A run that was just killed is still ending.
                raise InputError(
                    tr("another run is using {path}; wait until it ends", path=self.path)
                )
            for folder in ("", "*/", f"{ATTEMPTS}/*/*/"):
                for leftover in self.path.glob(folder + UNFINISHED):
                    leftover.unlink()
            yield

    def speaking(self, language: str | None = None) -> AbstractContextManager[None]:
        """Use `language`, or else the one that the class was graded in."""
        if language:
            return speaking(known(language, self.path / SUITE), self.path / SUITE)
        record = self.record()
        return speaking(record.language if record else ENGLISH, self.path / SUITE)

    def record(self) -> Record | None:
        file = self.path / RECORD
        try:
            return msgspec.json.decode(file.read_bytes(), type=Record, dec_hook=_zone)
        except FileNotFoundError:
            return None
        except _DAMAGE as error:
            raise InputError(
                tr(
                    "{file} is damaged, or from a later release ({error}); upgrade, "
                    "or delete it and run `grader grade` again",
                    file=file,
                    error=error,
                )
            ) from None

    def finished_record(self) -> Record:
        if not (record := self.record()):
            raise InputError(
                tr(
                    "{path} has no {record}; give the --out folder of `grader grade`",
                    path=self.path,
                    record=RECORD,
                )
            )
        if not record.finished:
            raise InputError(
                tr("the last run in {path} was cut short; run `grader grade` again", path=self.path)
            )
        return record

    def save(self, record: Record) -> None:
        write_atomically(self.path / RECORD, msgspec.json.encode(record, enc_hook=str))

    def attempt(self, batch: int) -> "ClassFolder":
        """Give the folder for the results of a batch whose attempts are compared with others."""
        return ClassFolder(self.path / ATTEMPTS / str(batch))

    def result(self, student: str) -> Result | None:
        return _read(self._file(student))

    def shared(self, alike: str) -> Result | None:
        """Give the anonymous result from which those of equal work are made."""
        return _read(self.path / SHARED / f"{alike}.json")

    def store_shared(self, alike: str, result: Result) -> None:
        write_atomically(self.path / SHARED / f"{alike}.json", msgspec.json.encode(result))

    def attachment(self, digest: str) -> Path | None:
        """Its name is its digest, so that no student chooses a name or a suffix here."""
        file = self.path / ATTACHMENTS / digest
        return file if _SHA256.fullmatch(digest) and file.is_file() else None

    def store_attachment(self, digest: str, content: bytes) -> None:
        if not (file := self.attachment(digest)) or file.stat().st_size != len(content):
            write_atomically(self.path / ATTACHMENTS / digest, content)

    def remove_unused(self) -> None:
        """Remove the verdicts and the attachments that no result refers to."""
        used = self.likenesses()
        for file in (self.path / SHARED).glob("*.json"):
            if file.stem not in used:
                file.unlink()
        unused = set(filter(_SHA256.fullmatch, _names(self.path / ATTACHMENTS)))
        for file in self.path.glob(f"{RESULTS}/*.json") if unused else ():
            with suppress(*_DAMAGE):
                attached = msgspec.json.decode(file.read_bytes(), type=_Attached).attachments
                unused -= {each.digest for each in attached or ()}
        for digest in unused:
            (self.path / ATTACHMENTS / digest).unlink()

    def likenesses(self) -> set[str]:
        """Identify the work that has a result here."""
        found = set()
        own = self.path.glob(f"{RESULTS}/*.json")
        for file in (*own, *self.path.glob(f"{ATTEMPTS}/*/{RESULTS}/*.json")):
            with suppress(*_DAMAGE):
                digest = msgspec.json.decode(file.read_bytes(), type=_Digest).grading_digest
                found.add(likeness(digest))
        return found

    def required_result(self, student: str) -> Result:
        if result := self.result(student):
            return result
        raise InputError(
            tr("{path} is missing or damaged; run `grader grade` again", path=self._file(student))
        )

    def result_to_show(self, student: str) -> Result:
        """A page is written in its result's language, and `grader report` can choose another."""
        return replace(self.required_result(student), language=current_language())

    def store(self, result: Result) -> None:
        write_atomically(self._file(result.student), msgspec.json.encode(result) + b"\n")

    def stored_students(self) -> set[str]:
        return {name[:-5] for name in _names(self.path / RESULTS) if name.endswith(".json")}

    def class_run(self, record: Record, release: bool, more: tuple[Remark, ...] = ()) -> ClassRun:
        def results() -> Iterator[Result]:
            return (self.result_to_show(graded.student) for graded in record.students)

        remarks = (*record.all_remarks, *more)
        origins = {graded.student: graded.origin for graded in record.students if graded.origin}
        about = (self.path, record.assignment, record.title)
        return ClassRun(*about, results, record.absent, remarks, origins, release)

    def listing(self) -> str:
        """Identify the plugins' files here, so that one that is deleted or damaged is noticed."""
        names = [name for name in _names(self.path) if name not in _NOT_PAGES + _BY_OTHER_COMMANDS]
        names += [f"{name}/{inner}" for name in names for inner in _names(self.path / name)]
        listing = [(name, _state_of(f"{self.path}/{name}")) for name in names]
        return hashlib.sha256(ascii(listing).encode()).hexdigest()

    def _file(self, student: str) -> Path:
        return self.path.joinpath(RESULTS, f"{student}.json")


def _read(file: Path) -> Result | None:
    """A damaged result is as good as none: the work is graded again."""
    try:
        return msgspec.json.decode(file.read_bytes(), type=Result)
    except (FileNotFoundError, *_DAMAGE):
        return None


def _zone(kind: type, name: str) -> ZoneInfo:
    return ZoneInfo(name)


def _names(folder: Path) -> list[str]:
    names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 - many times quicker
    return sorted(name for name in names if not name.startswith("."))


def _state_of(path: str) -> object:
    try:
        about = os.stat(path)  # noqa: PTH116 - many times quicker
    except OSError:
        return None
    return None if stat.S_ISDIR(about.st_mode) else (about.st_size, about.st_mtime_ns)


def file_digest(path: Path) -> str:
    """It is empty where there is no such file."""
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
