"""Which attempt counts, for students who have several."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as with_fields

from grader._model.result import Attempt
from grader._plugins.contracts import Remark
from grader._support.text import listing
from grader._support.translation import tr

from ..collecting.inputs import Request
from ..students import Student
from .equal_work import grading_digest, likeness
from .progress import ClassProgress


def with_counting_attempts(
    students: Sequence[Student], run: ClassProgress, request: Request
) -> list[Student]:
    """Leave each student with the attempt that counts. Under `best`, this grades them all."""
    by_student = [_distinct(student, run) for student in students]
    is_best = run.grader.policy.attempts == "best"
    rivals = [attempt for own in by_student if is_best and own[1:] for attempt in own]
    for batch in sorted({attempt.batch for attempt in rivals}):
        grader = with_fields(run.grader, batch=batch)
        # Remarks on the work are left to the main run, which reads the attempt that counts.
        side = ClassProgress(grader, run.previous, run.rules, lambda: None)
        own = (each for each in rivals if each.batch == batch)
        side.work_through((each._replace(also_in=run.grader.folder) for each in own), request)
        run.graded += side.graded
    return [_best(own, run) if is_best and own[1:] else _last(own) for own in by_student]


def _distinct(student: Student, run: ClassProgress) -> list[Student]:
    """Leave out what cannot be read, and work that is the same as before.

    A later download often holds the earlier work again, and that is no new attempt.
    """
    if not student.earlier:
        return [student]
    kept: list[Student] = []
    unreadable: list[Remark] = []
    before = ""
    for attempt in student.attempts():
        remarks: list[Remark] = []
        work = run.read(attempt, remarks)
        unreadable += [
            (who, tr("{why} (attempt {batch})", why=why, batch=attempt.batch))
            for who, why in remarks
        ]
        if work and (work.files or not kept):
            content = likeness(grading_digest("", work, run.grader.suite)) + work.attachments_digest
            first, before = kept.pop() if content == before else attempt, content
            times = filter(None, (first.terms.submitted, attempt.terms.submitted))
            submitted = min(times, default=None)
            kept.append(first._replace(terms=first.terms._replace(submitted=submitted)))
        elif work and work.attachments:
            why = tr(
                "has no code in attempt {batch}, so that attempt does not count, "
                "and markers do not see its {files}",
                batch=attempt.batch,
                files=listing(work.attachments),
            )
            unreadable.append((student.id, why))
        elif work:
            why = tr(
                "has no code in attempt {batch}, so that attempt does not count",
                batch=attempt.batch,
            )
            unreadable.append((student.id, why))
    if kept:
        run.remarks += unreadable
    return kept or [student]


def _last(own: Sequence[Student]) -> Student:
    attempts = (Attempt(each.batch, each is own[-1]) for each in own)
    return own[-1]._replace(outline=tuple(attempts))


def _best(own: Sequence[Student], run: ClassProgress) -> Student:
    """Of equal attempts, the later counts, unless it costs slip days.

    After a fault none is known to be best."""
    folder, policy = run.grader.folder, run.grader.policy
    results = [folder.attempt(each.batch).required_result(each.id) for each in own]
    worth = [policy.worth(result, each.terms) for each, result in zip(own, results, strict=True)]
    spent = [policy.slip_days_used(each.terms) for each in own]
    index = max(range(len(own)), key=lambda i: (worth[i] is None, worth[i] or 0, -spent[i], i))
    best = own[index]
    run.remarks += _about_time(best, own[-1], run)
    attempts = (
        Attempt(each.batch, each is best, None if points is None else max(points, 0))
        for each, points in zip(own, worth, strict=True)
    )
    return best._replace(outline=tuple(attempts), also_in=folder.attempt(best.batch))


def _about_time(best: Student, last: Student, run: ClassProgress) -> Iterator[Remark]:
    if not best.terms.submitted and run.grader.policy.is_late(last.terms):
        why = tr(
            "was late with attempt {late}, but attempt {best} counts, and has no time and so no "
            "penalty; if it was late, set `attempt` and `submitted` in the adjustments",
            late=last.batch,
            best=best.batch,
        )
        yield best.id, why
