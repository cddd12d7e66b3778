"""Finding the same student in successive batches of submissions."""

from collections.abc import Sequence

from grader._plugins.contracts import Remark
from grader._support.translation import tr

from .collecting.people import Directory, combined
from .students import Student


def joined(known: Sequence[Student], batch: list[Student], remarks: list[Remark]) -> list[Student]:
    """Add a batch. A student keeps their first id, which tables of marks may already use."""
    if not known:
        return batch
    students, directory = list(known), Directory([student.person for student in known])
    exact: dict[object, list[int]] = {}
    for position, student in enumerate(known):
        exact.setdefault(_identity(student), []).append(position)
    # Exact matches go first, so that a likeness of names takes nobody's place.
    for later in sorted(batch, key=lambda student: _identity(student) not in exact):
        found = exact.get(_identity(later), [])
        if by_likeness := not found and later.row is None:
            found = [each for each in directory.find(later.person) if known[each].row is None]
        if len(found) == 1 and (first := students[found[0]]).batch < later.batch:
            if by_likeness:
                why = tr(
                    "has {other} in batch {batch} taken as their later attempt",
                    other=later.id,
                    batch=later.batch,
                )
                remarks.append((first.id, why))
            students[found[0]] = later._replace(
                id=first.id,
                person=combined(first.person, later.person),
                earlier=(*first.earlier, first.last_attempt()),
            )
        else:
            why = tr("could be a later attempt of other work, but is graded apart; keep one")
            doubt = later.doubt or (why if found else "")
            students.append(later._replace(row=None if found else later.row, doubt=doubt))
    return students


def _identity(student: Student) -> object:
    return student.id if student.row is None else student.row
