"""`grader grade`: check every input, do what is not yet done, and publish."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack

from msgspec.structs import replace

from .._assignment import Assignment, find_assignment
from .._errors import InputError
from .._files import write_atomically
from .._intake.names import printable
from .._worker.guards import require_confinement
from .adjustments import read_adjustments
from .collecting import collected
from .contracts import Remark, Source
from .folder import LOCK, RECORD, SUITE, ClassFolder, Graded, Record
from .kept_suite import load_kept
from .policy import Policy, Terms, policy_of
from .publishing import KEPT_GRADEBOOK, Summary, publish
from .request import ClassList, Request, read_class_list
from .students import Student, adjusted, enrol
from .tally import Tally
from .work import Desk

# Given the number of students, provides a function to call as each is done.
Progress = Callable[[int], AbstractContextManager[Callable[[], object]]]


def grade_class(request: Request, progress: Progress) -> Summary:
    assignment = find_assignment(request.assignment)
    policy, folder = policy_of(assignment), ClassFolder(request.out)
    listed = read_class_list(request, assignment)
    _refuse_foreign_folder(request)
    if not (request.unconfined or request.cluster):
        require_confinement()
    remarks: list[Remark] = []
    with ExitStack() as stack:
        source, handins = stack.enter_context(
            collected(request.submissions, request.source, request.own_paths(assignment), remarks)
        )
        stack.enter_context(folder.locked())
        previous = _claim(folder, assignment)
        kept = load_kept(assignment, folder.path / SUITE)
        students = enrol(handins, listed.people, remarks)
        if request.adjustments:
            changes = read_adjustments(request.adjustments, policy, kept.max_score)
            students = adjusted(students, changes, remarks)
        elif previous.adjusted:
            remarks.append(("the scores", "had adjustments last time, but no --adjustments now"))
        remarks += _about_times(source, students, policy)
        kept.save()
        with progress(len(students)) as advance:
            desk = Desk(kept.suite, policy, folder, request.release)
            tally = Tally(desk, previous, kept.rules(), advance, remarks=remarks)
            tally.work_through(students, request)
        record = replace(
            _record(tally, students, listed),
            source=source.name,
            max_score=kept.max_score,
            adjusted=bool(request.adjustments),
            column=request.column,
        )
        if record == previous and not (tally.changed or tally.problems):
            return Summary(record)
        if listed.gradebook:
            write_atomically(folder.path / KEPT_GRADEBOOK, listed.gradebook)
        summary = publish(folder, record, request.release, sorted(tally.problems))
        return summary._replace(graded=tally.graded)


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


def _about_times(source: Source, students: Sequence[Student], policy: Policy) -> Iterator[Remark]:
    if policy.due and source.caveat:
        yield "the due time", source.caveat
    for student in students:
        if student.handin and student.handin.late and student.terms == Terms():
            how = "set `submitted` in the adjustments" if policy.due else "no due time is set"
            yield student.id, f"is marked late, with no time given, and has no penalty; {how}"


def _record(tally: Tally, students: Sequence[Student], listed: ClassList) -> Record:
    scores, rows = tally.scores, range(listed.in_gradebook)
    why = "has a result from an earlier run, which is kept but not counted"
    earlier = [(name, why) for name in sorted(tally.desk.folder.stored_students() - scores.keys())]
    return replace(
        tally.previous,
        title=tally.desk.suite.assignment.title,
        finished=True,
        students=tuple(
            Graded(s.id, scores[s.id], s.row if s.row is not None and s.row in rows else None)
            for s in students
            if s.id in scores
        ),
        absent=tuple((s.id, s.name) for s in students if s.id not in scores),
        remarks=tuple((printable(what), printable(why)) for what, why in tally.remarks + earlier),
        gradebook=hashlib.sha256(listed.gradebook).hexdigest() if listed.gradebook else "",
    )
