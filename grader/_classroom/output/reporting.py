"""`grader report`: apply the marks, and write every page again. No student code runs."""

from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grader._plugins.contracts import Remark
from grader._support.errors import InputError, describe
from grader._support.translation import current_language, speaking, tr

from ..folder import RECORD, SUITE, ClassFolder, Graded, Record, basis_of
from ..grading.student_grader import write_pages
from ..marks.class_marks import read_class_marks, students_of
from ..marks.marking import marking_of
from ..marks.rows import Row
from ..plugins import find_executor
from ..policy.scores import Policy, Terms, unadjusted
from .publishing import Summary, publish
from .score_changes import logged_changes, with_bases


def report_class(path: Path, *, release: bool, processes: int | None) -> Summary:
    folder = ClassFolder(path)
    if not (path / RECORD).is_file():
        folder.finished_record()  # Raises, before the lock leaves a file in some other folder.
    with folder.locked():
        record = before = with_bases(folder.finished_record(), folder)
        marks = read_class_marks(folder, students_of(record), record)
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
    marking = marking_of(rows, policy.manual if policy else {}, stored)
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
