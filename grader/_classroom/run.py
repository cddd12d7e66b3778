"""`grader grade`: check every input, do what is not yet done, and publish."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack

from msgspec.structs import replace

from grader._assignments.finding import find_assignment
from grader._intake.names import printable
from grader._model.assignment import Assignment
from grader._plugins.contracts import Remark, Source
from grader._runtime.python.self_test import require_confinement
from grader._support.errors import InputError
from grader._support.files import write_atomically

from .adjustments import read_adjustments
from .collecting import collected
from .decisions import adjusted, review
from .folder import KEPT_GRADEBOOK, LOCK, RECORD, SUITE, ClassFolder, Graded, Record
from .kept_suite import load_kept
from .policy import Policy, Terms, policy_of
from .progress import ClassProgress
from .publishing import Summary, publish
from .request import ClassList, Request, read_class_list
from .student_grader import StudentGrader
from .students import Student, enrol
from .workbooks import is_workbook

# Given the number of students, provides a function to call as each is done.
Progress = Callable[[int], AbstractContextManager[Callable[[], object]]]


def grade_class(request: Request, progress: Progress) -> Summary:
    assignment = find_assignment(request.assignment)
    policy, folder = policy_of(assignment), ClassFolder(request.out)
    remarks: list[Remark] = []
    listed = read_class_list(request, assignment, policy, remarks)
    _refuse_foreign_folder(request)
    if not (request.unconfined or request.cluster):
        require_confinement()
    ours, branch = (
        request.own_paths(assignment),
        assignment.course.branch if assignment.course else "",
    )
    with ExitStack() as stack:
        source, handins = stack.enter_context(
            collected(request.submissions, request.source, ours, remarks, branch)
        )
        stack.enter_context(folder.locked())
        previous = _claim(folder, assignment)
        kept = load_kept(assignment, folder.path / SUITE)
        students = enrol(handins, listed, remarks)
        changes = [
            change
            for path in request.adjustments
            for change in read_adjustments(path, policy, kept.max_score, remarks)
        ]
        students, applied = adjusted(students, changes, remarks)
        if previous.adjusted and not request.adjustments:
            remarks.append(("the scores", "had adjustments last time, but no --adjustments now"))
        remarks += _about_times(source, students, policy, bool(listed.terms))
        kept.save()
        with progress(len(students)) as advance:
            grader = StudentGrader(kept.suite, policy, folder, request.release)
            so_far = ClassProgress(grader, previous, kept.rules(), advance, remarks=remarks)
            so_far.work_through(students, request)
        decisions = dict(previous.decisions)  # Kept whole, for a run that forgets a table.
        for position, own in applied.items():
            if (student := students[position].id) in so_far.scores:
                decisions |= review(student, own, folder, previous.decisions, remarks)
            elif any("bonuses" in change.terms for change in own):
                remarks.append((student, "has no score for their bonus to change; give a `score`"))
        record = replace(
            _record(so_far, students, listed),
            source=source.name,
            max_score=kept.max_score,
            adjusted=bool(request.adjustments),
            column=request.column,
            decisions=decisions,
        )
        if record == previous and not (so_far.changed or so_far.problems):
            return Summary(record)
        if listed.gradebook:
            write_atomically(folder.path / record.gradebook_file, listed.gradebook)
            if previous.gradebook and previous.gradebook_file != record.gradebook_file:
                (folder.path / previous.gradebook_file).unlink(missing_ok=True)
        summary = publish(folder, record, request.release, sorted(so_far.problems))
        return summary._replace(graded=so_far.graded)


def _refuse_foreign_folder(request: Request) -> None:
    if request.out.resolve() == request.submissions.resolve():
        raise InputError("--out is the folder of submissions; name a folder of its own")
    if (request.out / RECORD).exists() or (request.out / LOCK).exists():
        return
    for name in ("grades.csv", "index.html", SUITE):
        if (request.out / name).exists():
            raise InputError(f"{request.out / name} would be overwritten; name another --out")


def _claim(folder: ClassFolder, assignment: Assignment) -> Record:
    previous = folder.record()
    if previous and previous.assignment == assignment.name:
        return previous
    if previous and folder.stored_students():
        raise InputError(
            f"{folder.path} holds the results of {previous.assignment}; name another --out"
        )
    return Record(assignment=assignment.name)


def _about_times(
    source: Source, students: Sequence[Student], policy: Policy, gradebook_has_times: bool
) -> Iterator[Remark]:
    if policy.due and source.caveat and not gradebook_has_times:
        yield "the due time", source.caveat
    for student in students:
        if student.handin and gradebook_has_times and not student.terms.submitted:
            how = "download it again, or set `submitted` in the adjustments"
            yield student.id, f"has no time in the gradebook, and so no late penalty; {how}"
        elif (
            student.handin and student.handin.late and student.terms._replace(bonuses=()) == Terms()
        ):
            how = "set `submitted` in the adjustments" if policy.due else "no due time is set"
            yield student.id, f"is marked late, with no time given, and has no penalty; {how}"


def _record(so_far: ClassProgress, students: Sequence[Student], listed: ClassList) -> Record:
    scores = so_far.scores
    why = "has a result from an earlier run, which is kept but not counted"
    earlier = [
        (name, why) for name in sorted(so_far.grader.folder.stored_students() - scores.keys())
    ]
    return replace(
        so_far.previous,
        title=so_far.grader.suite.assignment.title,
        finished=True,
        students=tuple(_graded(s, scores[s.id], listed) for s in students if s.id in scores),
        absent=tuple((s.id, s.name) for s in students if s.id not in scores),
        remarks=tuple((printable(what), printable(why)) for what, why in so_far.remarks + earlier),
        gradebook=hashlib.sha256(listed.gradebook).hexdigest() if listed.gradebook else "",
        gradebook_file=_kept_name(listed.gradebook)
        if listed.gradebook
        else so_far.previous.gradebook_file,
    )


def _graded(student: Student, score: float | None, listed: ClassList) -> Graded:
    if student.row is None or student.row >= listed.in_gradebook:
        return Graded(student.id, score)
    return Graded(student.id, score, student.row, student.handin.origin if student.handin else "")


def _kept_name(gradebook: bytes) -> str:
    return KEPT_GRADEBOOK.replace(".csv", ".xlsx") if is_workbook(gradebook) else KEPT_GRADEBOOK
