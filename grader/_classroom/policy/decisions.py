"""Giving the adjustments to their students, and noticing what the instructor must decide."""

from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path

from grader._plugins.contracts import Remark
from grader._support.errors import InputError
from grader._support.translation import tr

from ..collecting.class_list import ClassList
from ..folder import ClassFolder
from ..grading.progress import ClassProgress
from ..students import Student, addressed
from .adjustments import Change


def adjusted(
    students: list[Student],
    changes: Sequence[Change],
    remembered: Container[Path],
    remarks: list[Remark],
) -> tuple[list[Student], dict[int, list[Change]]]:
    """Apply each change. Also return those that were applied, by their student's position."""
    students, applied = list(students), dict[int, list[Change]]()
    for position, change in addressed(students, changes, remarks):
        student = students[position]
        if change.attempt == student.batch:
            change = change._replace(attempt=0)
        if change.attempt and change.attempt not in (each.batch for each in student.earlier):
            why = tr(
                "is not applied: {student} has no attempt {attempt}",
                student=student.id,
                attempt=change.attempt,
            )
            remarks.append((change.where, why))
            continue
        own, terms = applied.setdefault(position, []), student.terms
        earlier = [each for each in own if each.attempt == change.attempt]
        if first := next((each for each in earlier if each.terms == change.terms), None):
            why = tr("repeats {where}, and counts once", where=first.where)
            remarks.append((change.where, why))
            continue
        for first in earlier:
            if key := _clash(first, change):
                raise InputError(_both_set(key, first, change))
            is_new_table = first.table in remembered and change.table not in remembered
            if is_new_table and "bonuses" in first.terms.keys() & change.terms.keys():
                raise InputError(
                    tr(
                        "{where} and {first} both give a bonus; name both tables to add them up, "
                        "or give the whole command with --replace",
                        where=change.where,
                        first=first.where,
                    )
                )
        own.append(change)
        if change.attempt:
            timed = (
                each._replace(**change.terms) if each.batch == change.attempt else each
                for each in student.earlier
            )
            students[position] = student._replace(earlier=tuple(timed))
            continue
        bonuses = (*terms.bonuses, *change.terms.get("bonuses", ()))
        terms = terms._replace(**change.terms)._replace(bonuses=bonuses)
        students[position] = students[position]._replace(terms=terms)
    return students, applied


def _clash(first: Change, second: Change) -> str:
    """Bonuses add up, but two tables with one reason for a bonus are two versions of one table."""
    if key := min(first.terms.keys() & second.terms.keys() - {"bonuses"}, default=""):
        return key
    one, other = ({why for _, why in each.terms.get("bonuses", ())} for each in (first, second))
    return "bonus" if first.table != second.table and one & other else ""


def _both_set(key: str, first: Change, second: Change) -> str:
    problem = tr(
        "{where} and {first} both set the {key}; keep one",
        where=second.where,
        first=first.where,
        key=key,
    )
    if first.table == second.table:
        return problem
    return tr("{problem}, or give the whole command with --replace", problem=problem)


def work_decided_on(
    student: str,
    changes: Sequence[Change],
    folder: ClassFolder,
    earlier: Mapping[str, str],
    remarks: list[Remark],
) -> dict[str, str]:
    """Remark on a graded student's changes. Return the work that each was first applied to."""
    result, decisions = folder.required_result(student), {}
    for change in changes:
        if change.attempt or change.terms.keys().isdisjoint(("score", "bonuses", "submitted")):
            continue  # The one names its work, and an extension is about none.
        key = f"{student}: " + ", ".join(f"{name} {value}" for name, value in change.terms.items())
        decisions[key] = earlier.get(key, result.submission_digest)
        earned = result.raw_score or 0
        if decisions[key] != result.submission_digest:
            why = tr(
                "has new work, which earns {earned:g}, but {where} was written for "
                "earlier work; it still applies, so change or delete it",
                earned=earned,
                where=change.where,
            )
            remarks.append((student, why))
    return decisions


def with_doubts(
    students: Sequence[Student],
    applied: Mapping[int, Sequence[Change]],
    run: ClassProgress,
    listed: ClassList,
    decisions: dict[str, str],
) -> list[Student]:
    """Hold scores that may well be wrong out of the upload, until the instructor decides.

    Adds to the run's remarks, and to `decisions` the work that each gradebook time was for.
    """
    policy, doubted = run.grader.policy, list(students)
    timed = {each.batch for each in students if each.handin and each.handin.time}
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
        held = bool(of_score or (of_time and policy.late.costs_points))
        doubted[position] = student._replace(held=held)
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
