"""Scores that may well be wrong, which stay out of the upload until the instructor decides."""

from collections.abc import Iterator, Mapping, Sequence

from grader._support.translation import tr

from ..grading.progress import ClassProgress
from ..request import ClassList
from ..students import Student
from .adjustments import Change


def with_doubts(
    students: Sequence[Student],
    applied: Mapping[int, Sequence[Change]],
    run: ClassProgress,
    listed: ClassList,
    decisions: dict[str, str],
) -> list[Student]:
    """Adds to the run's remarks, and to `decisions` the work that each gradebook time was for."""
    policy, doubted = run.grader.policy, list(students)
    timed = {each.batch for each in students if each.handin and each.handin.time}
    costs_points = bool(policy.late.percent_per_day and policy.late.max_percent)
    for position, student in enumerate(students):
        if not (outcome := run.outcomes.get(student.id)):
            continue
        earned, by_hand = outcome.basis.checks or 0, sum(policy.manual.values())
        of_score = [*_about_score(applied.get(position, ()), earned, by_hand)]
        has_times = bool(listed.terms) or student.batch in timed
        of_time = [*_about_time(student, has_times=has_times, is_due=bool(policy.due))]
        if not any("submitted" in change.terms for change in applied.get(position, ())):
            of_time += _about_old_time(student, outcome.basis.work, listed, decisions)
        run.remarks += [(student.id, why) for why in (*of_time, *of_score)]
        doubted[position] = student._replace(held=bool(of_score or (of_time and costs_points)))
    return doubted


def _about_score(changes: Sequence[Change], earned: float, by_hand: float) -> Iterator[str]:
    for change in changes:
        if change.may_have_lost_a_sign and 0 < change.terms["score"] < max(earned, by_hand):
            yield tr(
                "earns {earned:g}, but {where} sets the score to {score:g}, which may have been "
                "+{score:g} before a spreadsheet saved it; move it to a column `bonus` or "
                "`final score`",
                earned=earned,
                where=change.where,
                score=change.terms["score"],
            )


def _about_time(student: Student, *, has_times: bool, is_due: bool) -> Iterator[str]:
    terms = student.terms
    if not student.handin or terms.submitted or terms.score is not None:
        return
    is_last = all(attempt.number <= student.batch for attempt in student.outline)
    if student.handin.late and not terms.extension:
        how = tr("set `submitted` in the adjustments") if is_due else tr("no due time is set")
        yield tr("is marked late, with no time given, and has no penalty; {how}", how=how)
    elif is_due and has_times and is_last:
        yield tr(
            "has no time of hand-in, though others do, and so no late penalty; "
            "download it again, or set `submitted` in the adjustments"
        )


def _about_old_time(
    student: Student, work: str, listed: ClassList, decisions: dict[str, str]
) -> Iterator[str]:
    given = None if student.row is None else listed.terms.get(student.row)
    if not (given and given.submitted and given.submitted == student.terms.submitted):
        return
    first = decisions.setdefault(f"{student.id}@{given.submitted}", work)
    if first != work and student.terms.score is None:
        yield tr(
            "has new work, but the gradebook's time is that of the earlier work; "
            "download the gradebook again, or set `submitted` in the adjustments"
        )
