"""`grader grade`: check every input, do what is not yet done, and publish."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack

from msgspec.structs import replace

from grader._model.assignment import Assignment
from grader._model.suite import total_of
from grader._plugins.contracts import Remark
from grader._runtime.python.sandboxes import require_confinement
from grader._sandbox.protections import refusing_unconfined
from grader._support.errors import InputError
from grader._support.files import write_atomically
from grader._support.machine import machine, quiet_reading, use_reading
from grader._support.translation import tr

from .collecting.class_list import read_class_list
from .collecting.downloads import collected
from .collecting.enrolling import enrol, with_earlier_ids
from .collecting.histories import clock_doubts, histories
from .collecting.inputs import Request, inputs_of
from .collecting.losses import refuse_lost_work, refuse_unrecorded_losses
from .folder import LOCK, RECORD, SUITE, ClassFolder, Record
from .grading.attempts import with_counting_attempts
from .grading.kept_suite import load_kept
from .grading.progress import ClassProgress
from .grading.student_grader import StudentGrader
from .marks.class_marks import read_class_marks
from .output.publishing import Summary, publish
from .output.recording import record_of
from .output.score_changes import logged_changes, with_bases
from .policy.adjustments import read_adjustments
from .policy.decisions import adjusted, with_doubts, work_decided_on
from .policy.in_term import for_the_week, in_the_week
from .policy.scores import policy_of, tidy

MOST_BATCHES = 20
# Given the number of students, provides a function to call as each is done.
Progress = Callable[[int], AbstractContextManager[Callable[[], object]]]


def grade_class(request: Request, show_progress: Progress) -> Summary:
    if len(request.submissions) > MOST_BATCHES:
        raise InputError(
            tr(
                "each SUBMISSIONS is one attempt of a whole class, and the limit is "
                "{most}; give the folder that holds the students' work",
                most=MOST_BATCHES,
            )
        )
    assignment = request.assignment
    policy, folder = policy_of(assignment), ClassFolder(request.out)
    remarks: list[Remark] = []
    listed = read_class_list(request, policy, remarks)
    _refuse_foreign_folder(request)
    if not (request.unconfined or request.cluster):
        require_confinement(assignment.settings)
    ours, branch = request.own_paths(), assignment.course.branch if assignment.course else ""
    with ExitStack() as stack:
        stack.enter_context(refusing_unconfined(not (request.unconfined or request.cluster)))
        batches = [
            stack.enter_context(collected(path, remarks, request.source, ours, branch))
            for path in request.submissions
        ]
        sources = {source.name: source for source, _ in batches}
        stack.enter_context(folder.locked())
        stored = _claim(folder, assignment, in_term=bool(request.week))
        previous = with_bases(stored, folder)
        speed = stored.speeds.get(machine()) or quiet_reading()
        use_reading(speed)
        kept = load_kept(assignment, folder.path / SUITE)
        if previous.students and not (previous.inputs or request.replace):
            refuse_unrecorded_losses(previous, request, kept)
        students = enrol(histories(batches), listed, policy, remarks)
        students = with_earlier_ids(students, previous)
        most = tidy(total_of(kept.suite.points.values()) + sum(policy.manual.values()))
        changes = [
            change
            for path in request.adjustments
            for change in read_adjustments(path, policy, most, remarks, request.weeks)
        ]
        week, unapplied = request.week, 0
        if week:
            changes, unapplied = for_the_week(changes, students, week)
        students, applied = adjusted(students, changes, request.remembered, remarks)
        if week:
            students = [in_the_week(student, listed, week) for student in students]
        if policy.due and not listed.terms:
            remarks += [(tr("the due time"), tr(s.caveat)) for s in sources.values() if s.caveat]
        if policy.due and any(each.clock for _, handins in batches for each in handins):
            why = tr("gives hand-in times, which are read as times in {zone}", zone=policy.zone)
            remarks.append((tr("the download"), why))
        unsure = [
            (student.id, why)
            for position, student in enumerate(students)
            for why in clock_doubts(student, applied.get(position, ()), policy)
        ]
        remarks += unsure
        marks = read_class_marks(folder, students, previous)
        start = replace(
            previous,
            marked=dict(marks.marked),
            inputs=inputs_of(request),
            speeds=previous.speeds | {machine(): speed},
            column=request.column,
        )

        with show_progress(len(students)) as advance:
            grader = StudentGrader(kept.suite, policy, folder, request.release, speed)
            run = ClassProgress(grader, start, kept.rules(), advance, remarks=remarks)
            if request.replaced or request.overwritten or (week and not request.replace):
                refuse_lost_work(students, run, request)
            kept.save()
            if batches[1:] or any(student.earlier for student in students):
                students = with_counting_attempts(students, run, request)
            students = [student._replace(marks=marks.of(student.id)) for student in students]
            run.work_through(students, request)

        decisions = dict(previous.decisions)
        for position, own in applied.items():
            if (student := students[position].id) in run.outcomes:
                decisions |= work_decided_on(student, own, folder, previous.decisions, remarks)
            elif any("bonuses" in change.terms for change in own):
                why = tr("has no score for their bonus to change; give a `final score`")
                remarks.append((student, why))
        students = with_doubts(students, applied, run, listed, decisions)
        held = dict(unsure)
        students = [s._replace(held=True) if s.id in held else s for s in students]
        record = replace(
            marks.recorded(record_of(run, students, listed, in_term=bool(week))),
            source=", ".join(sources),
            max_score=most,
            adjusted=bool(request.adjustments),
            decisions=decisions,
            unapplied=unapplied,
        )
        if record == stored and not (run.changed or run.problems):
            return Summary(record)
        if listed.gradebook:
            write_atomically(folder.path / record.gradebook_file, listed.gradebook)
        is_replaced = not record.gradebook or previous.gradebook_file != record.gradebook_file
        if previous.gradebook and is_replaced:
            (folder.path / previous.gradebook_file).unlink(missing_ok=True)
        changed = logged_changes(previous, record, folder)
        summary = publish(folder, record, request.release, sorted(run.problems))
        folder.remove_unused()
        return summary._replace(graded=run.graded, changes=changed)


def _refuse_foreign_folder(request: Request) -> None:
    if request.out.resolve() in (path.resolve() for path in request.submissions):
        raise InputError(tr("--out is the folder of submissions; name a folder of its own"))
    if (request.out / RECORD).exists() or (request.out / LOCK).exists():
        return
    for name in ("grades.csv", "index.html", SUITE):
        if (request.out / name).exists():
            raise InputError(
                tr("{path} would be overwritten; name another --out", path=request.out / name)
            )


def _claim(folder: ClassFolder, assignment: Assignment, *, in_term: bool) -> Record:
    previous = folder.record()
    if previous and previous.assignment == assignment.name:
        return previous
    if previous and folder.stored_students() and in_term:
        raise InputError(
            tr(
                "{path} holds the results of {assignment}; to grade another, move that folder away",
                path=folder.path,
                assignment=previous.assignment,
            )
        )
    if previous and folder.stored_students():
        raise InputError(
            tr(
                "{path} holds the results of {assignment}; name another --out",
                path=folder.path,
                assignment=previous.assignment,
            )
        )
    return Record(assignment=assignment.name)
