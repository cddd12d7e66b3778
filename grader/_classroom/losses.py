"""Refusing a run that would lose what graded the class, where its inputs' names do not show it."""

from collections.abc import Sequence

from grader._model.submission import digest_of
from grader._pipeline.near_misses import given_back
from grader._support.shell import as_typed
from grader._support.translation import tr

from .folder import ClassFolder, Record
from .inputs import dropping
from .kept_suite import KeptSuite
from .progress import ClassProgress
from .request import Request
from .students import Student


def refuse_lost_work(students: Sequence[Student], run: ClassProgress, request: Request) -> None:
    """A download may replace another if it has everyone, and any attempt that could still count."""
    by_id = {student.id: student for student in students if student.handin}
    for graded in run.previous.students:
        if not graded.basis or digest_of({}).startswith(graded.basis.work):
            continue  # They had only a score from the adjustments.
        is_kept = graded.student in by_id
        if is_kept and run.grader.policy.attempts == "best":
            works = (run.read(attempt, []) for attempt in by_id[graded.student].attempts())
            is_kept = any(work and work.digest.startswith(graded.basis.work) for work in works)
        if not is_kept:
            downloads = " ".join(map(as_typed, request.replaced))
            what = tr("work of {student} in {path}", student=graded.student, path=downloads)
            raise dropping(request.out, what)


def refuse_unrecorded_losses(record: Record, request: Request, kept: KeptSuite) -> None:
    """A folder from before inputs were recorded still shows which kinds of input it had."""
    if record.adjusted and not request.adjustments:
        raise dropping(request.out, "--adjustments")
    folder, batches, is_adjusted = ClassFolder(request.out), 1, False
    for result in filter(None, (folder.result(graded.student) for graded in record.students)):
        batches = max([batches, *(attempt.number for attempt in result.attempts)])
        is_adjusted |= len(result.adjustments) > len(given_back(result))
    if batches > len(request.submissions):
        raise dropping(request.out, tr("{count} downloads", count=batches))
    had_rules = record.policy or (is_adjusted and not record.adjusted) or kept.has_other_settings()
    if had_rules and not request.assignment.course_file:
        raise dropping(request.out, tr("a course file"))
