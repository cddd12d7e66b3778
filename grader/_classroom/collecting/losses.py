"""Refusing a run that would lose what graded the class, where its inputs' names do not show it."""

from collections.abc import Sequence

from grader._grading.scoring import given_back
from grader._model.submission import digest_of
from grader._support.shell import as_typed
from grader._support.translation import tr

from ..folder import ClassFolder, Record
from ..grading.kept_suite import KeptSuite
from ..grading.progress import ClassProgress
from ..students import Student
from .inputs import Request, dropping
from .people import Directory


def refuse_lost_work(students: Sequence[Student], run: ClassProgress, request: Request) -> None:
    """A download may replace another if it has everyone, and any attempt that could still count."""
    by_id = {student.id: student for student in students if student.handin}
    has_changed = bool(request.replaced or request.overwritten)
    keeps_best = has_changed and run.grader.policy.attempts == "best"
    absent = Directory([student.person for student in students if not student.handin])
    has_list = bool(request.rosters or request.gradebook)
    for graded in run.previous.students:
        if not graded.basis or digest_of({}).startswith(graded.basis.work):
            continue  # They had only a score from the adjustments.
        if graded.student not in by_id:
            # Under the same name, they have left the course. But a term would count it as zero.
            is_expected = request.week and (absent.find(graded.person) or not has_list)
            is_lost = bool(request.replaced or is_expected)
        elif not keeps_best:
            continue
        else:
            attempts = by_id[graded.student].attempts()
            works = filter(None, (run.read(attempt, []) for attempt in attempts))
            # An earlier release knew work by its code alone.
            digests = (digest for work in works for digest in (work.digest, work.code_digest))
            is_lost = not any(d.startswith(graded.basis.work) for d in digests)
        if is_lost:
            changed = (*request.replaced, *request.overwritten) or request.submissions
            downloads = " ".join(map(as_typed, changed))
            what = tr(
                "work of {student} in the earlier {path}", student=graded.student, path=downloads
            )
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
