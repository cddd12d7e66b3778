"""Giving the adjustments to their students, and noticing those that may no longer be meant."""

from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from grader._plugins.contracts import Person, Remark
from grader._support.errors import InputError, did_you_mean
from grader._support.translation import tr

from ..collecting.people import Directory
from ..folder import ClassFolder
from ..marks.rows import Row
from ..students import Student
from ..wording import either
from .adjustments import Change

T = TypeVar("T", Change, Row)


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


def addressed(
    students: Sequence[Student], changes: Sequence[T], remarks: list[Remark]
) -> Iterator[tuple[int, T]]:
    """Find whom each change names: by their id here, any other id, or their name."""
    if not changes:
        return
    directory = Directory([student.person for student in students])
    positions = {student.id.casefold(): position for position, student in enumerate(students)}
    for change in changes:
        exact = positions.get(change.student.casefold())
        who = Person(change.student, {"student": change.student})
        found = directory.find(who) if exact is None else [exact]
        if len(found) > 1:
            ids = either(students[position].id for position in found)
            raise InputError(
                tr(
                    "{where}: {student!r} is ambiguous; write {ids}",
                    where=change.where,
                    student=change.student,
                    ids=ids,
                )
            )
        if found:
            yield found[0], change
        else:
            advice = did_you_mean(change.student, positions) or tr("write their id in grades.csv")
            why = tr(
                "is not applied: nobody is {student!r}; {advice}",
                student=change.student,
                advice=advice,
            )
            remarks.append((change.where, why))


def review(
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
