"""The files that describe a whole class, written from its folder alone. No student code runs."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import partial
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from grader._plugins.contracts import Remark
from grader._plugins.hooks import PROJECT
from grader._plugins.registry import installed
from grader._support.errors import InputError, describe
from grader._support.files import open_atomically
from grader._support.translation import current_language, speaking, tr

from ..folder import RECORD, SUITE, ClassFolder, Graded, Record, basis_of, file_digest
from ..grading.student_grader import write_pages
from ..marks.class_marks import read_class_marks, students_of
from ..marks.marking import marking_of, require_numbers
from ..marks.rows import Row
from ..plugins import call_each, find_executor, problem_of, required_gradebook
from ..policy.scores import Policy, Terms, unadjusted
from .score_changes import ScoreChange, logged_changes, with_bases


class Summary(NamedTuple):
    record: Record
    problems: tuple[Remark, ...] = ()  # Faults of ours that cost no grade.
    graded: int = 0  # In this run.
    changes: tuple[ScoreChange, ...] = ()
    copies: tuple[Remark, ...] = ()  # Of tables that someone had edited.


def stamp_of(folder: ClassFolder, release: bool) -> str:
    """Identify all that, beside the results, decides what the pages hold."""
    facts = (release, current_language(), version(PROJECT), installed().plugins, folder.listing())
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()


def publish(folder: ClassFolder, record: Record, release: bool, problems: list[Remark]) -> Summary:
    """Write the class's files. The stamp goes on last, and only if nothing failed."""
    copies = tuple(set_aside_edits(folder.path, record.tables))
    folder.save(record := replace(record, stamp="", tables={}))
    earlier = record.uploads
    if record.gradebook:
        record = _fill_gradebook(folder, record, release, problems)
    else:
        record = replace(record, uploads=(), upload_remarks=())
    for name in set(earlier) - set(record.uploads):  # It would hold scores that are out of date.
        (folder.path / Path(name).name).unlink(missing_ok=True)
    run = folder.class_run(record, release, tuple(problems))
    problems += [
        (tr("the class's files"), why) for why in call_each("grader_class_graded", run=run)
    ]
    written = (folder.path / name for name in ("grades.csv", *record.uploads))
    tables = {path.name: file_digest(path) for path in written if path.suffix == ".csv"}
    stamp = "" if problems else stamp_of(folder, release)
    folder.save(record := replace(record, tables=tables, stamp=stamp))
    return Summary(record, tuple(problems), copies=copies)


def set_aside_edits(folder: Path, tables: Mapping[str, str]) -> Iterator[Remark]:
    """`tables` has the digest with which each was written."""
    for name, digest in tables.items():
        path = folder / Path(name).name
        if path.is_file() and (found := file_digest(path)) != digest:
            copy = path.replace(path.with_stem(f"{path.stem}-edited-{found[:8]}"))
            why = tr(
                "was edited by hand, and is kept as {copy}; to change a grade, use --adjustments",
                copy=copy.name,
            )
            yield name, why


def _fill_gradebook(
    folder: ClassFolder, record: Record, release: bool, problems: list[Remark]
) -> Record:
    path = folder.path / record.gradebook_file
    if file_digest(path) != record.gradebook:
        raise InputError(tr("{path} is missing or changed; run `grader grade` again", path=path))
    gradebook, _ = required_gradebook(path)
    graded = (
        (each.row, folder.result_to_show(each.student))
        for each in record.students
        if each.row is not None and not (each.to_mark or each.held or each.excused)
    )
    run = folder.class_run(record, release)
    files, remarks = gradebook.fill(path, record.column, run, graded)
    for name, write in files.items():
        try:
            with open_atomically(folder.path / name) as file:
                write(file)
        except Exception as error:
            problems.append((name, problem_of(gradebook.name, error)))
    return replace(record, uploads=tuple(files), upload_remarks=tuple(remarks))


def report_class(path: Path, *, release: bool, processes: int | None) -> Summary:
    folder = ClassFolder(path)
    if not (path / RECORD).is_file():
        folder.finished_record()  # Raises, before the lock leaves a file in some other folder.
    with folder.locked():
        record = before = with_bases(folder.finished_record(), folder)
        marks = read_class_marks(folder, students_of(record), record)
        require_numbers(chain(*marks.rows.values()), record.items, record.rubrics)
        folder.save(replace(record, stamp=""))
        with speaking(record.language, path / SUITE):  # A stored result has one language.
            students = tuple(
                _marked(folder, record.policy, each, marks.of(each.student))
                for each in record.students
            )
        record = marks.recorded(replace(record, students=students))
        if (language := current_language()) != record.language:
            record = replace(record, mark_remarks=(_about_language(record), *record.mark_remarks))
        task, problems = partial(_rewrite, folder, release, language), list[Remark]()
        jobs = (graded.student for graded in students)
        with closing(find_executor(remote=False).run(task, jobs, processes, None)) as outcomes:
            for student, outcome in outcomes:
                if isinstance(outcome, InputError | OSError):
                    raise outcome
                whys = [describe(outcome)] if isinstance(outcome, BaseException) else outcome
                problems += [(student, why) for why in whys]
        changes = logged_changes(before, record, folder)
        return publish(folder, record, release, problems)._replace(changes=changes)


def _marked(
    folder: ClassFolder, policy: Policy | None, graded: Graded, rows: tuple[Row, ...]
) -> Graded:
    """Store the student's result with its marks. With no policy, only comments can change."""
    stored = folder.required_result(graded.student)
    items, rubrics = (policy.manual, policy.rubrics) if policy else ({}, {})
    marking = marking_of(rows, items, rubrics, stored)
    result = replace(stored, comments=marking.comments)
    if policy:
        result = replace(unadjusted(result), marks=marking.marks)
        result = policy.apply(result, graded.terms or Terms())
    if result != stored:
        folder.store(result)
    return replace(graded, score=result.score, to_mark=result.to_mark, basis=basis_of(result))


def _about_language(record: Record) -> Remark:
    return tr("the checks' messages"), tr(
        "are still in the language of the grading, {graded}; "
        "to change it, run `grader grade` with --language {wanted}",
        graded=record.language,
        wanted=current_language(),
    )


def _rewrite(folder: ClassFolder, release: bool, language: str, student: str) -> tuple[str, ...]:
    with speaking(language, folder.path / SUITE):
        return write_pages(folder, release, folder.result_to_show(student))
