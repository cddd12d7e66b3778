"""What changes about a class's students and exceptions when it is one week of a term."""

from collections.abc import Sequence

from grader._support.translation import tr

from ..collecting.class_list import ClassList
from ..collecting.inputs import InTerm
from ..students import Student, addressed
from .adjustments import Change

WITHOUT_WORK = ("excused", "extension", "extension_reason")  # These matter even with no work.


def for_the_week(
    changes: Sequence[Change], students: Sequence[Student], week: InTerm
) -> tuple[list[Change], int]:
    """Let a row name a student as the term does. Also count the rows that name nobody.

    A row that needs no work is left to the term, which may know a student whom this week does not.
    """
    ids = {week.id_of(each.person).casefold(): each.id for each in students} if changes else {}
    ids |= {each.id.casefold(): each.id for each in students}
    named = [c._replace(student=ids.get(c.student.casefold(), c.student)) for c in changes]
    found = {change.where for _, change in addressed(students, named, [])}
    kept = [c for c in named if c.where in found or c.terms.keys() - WITHOUT_WORK]
    return kept, sum(change.where not in found for change in kept)


def in_the_week(student: Student, listed: ClassList, week: InTerm) -> Student:
    terms = student.terms._replace(slip_days=week.slip_days(student.person))
    if student.row in listed.excused and terms.excused is None:
        terms = terms._replace(excused=tr("as the gradebook says"))
    return student._replace(terms=terms)
