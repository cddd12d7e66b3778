"""One member of a class, with their work, and finding the one whom a table's row names."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple, TypeVar

from grader._model.result import Attempt
from grader._plugins.contracts import Handin, Person, Remark
from grader._support.errors import InputError, did_you_mean
from grader._support.text import either, printable
from grader._support.translation import tr

from .collecting.people import Directory
from .folder import ClassFolder
from .marks.rows import Row
from .policy.adjustments import Change
from .policy.scores import Terms

T = TypeVar("T", Change, Row)


class Earlier(NamedTuple):
    """What a student handed in before their last attempt."""

    batch: int
    handin: Handin | None
    submitted: datetime | None


class Student(NamedTuple):
    id: str
    person: Person
    handin: Handin | None
    row: int | None = None  # Their index in the class list.
    terms: Terms = Terms()
    doubt: str = ""  # About whose work it is.
    batch: int = 1  # The number of the attempt that `handin` is.
    earlier: tuple[Earlier, ...] = ()
    outline: tuple[Attempt, ...] = ()  # Their attempts, as their result will show them.
    also_in: ClassFolder | None = None  # Another place that may hold the result of `handin`.
    marks: tuple[Row, ...] = ()
    held: bool = False  # As `Graded.held`.

    @property
    def name(self) -> str:
        return "" if self.person.name == self.id else printable(self.person.name)

    def remark(self, why: str) -> Remark:
        """File a remark on their work under their id, which takes it to their row of grades."""
        origin = self.handin.origin if self.handin else self.id
        return self.id, why if origin == self.id else f"{origin} {why}"

    def attempts(self) -> Iterator["Student"]:
        """Give the student as they would be with each attempt alone, in order."""
        for batch, handin, submitted in self.history():
            terms = self.terms._replace(submitted=submitted)
            yield self._replace(batch=batch, handin=handin, terms=terms, earlier=())

    def history(self) -> tuple[Earlier, ...]:
        return (*self.earlier, Earlier(self.batch, self.handin, self.terms.submitted))

    def after(self, before: Sequence[Earlier]) -> "Student":
        """Put other attempts first. Their own keep their numbers, if those are high enough."""
        shift = max(0, before[-1].batch + 1 - self.history()[0].batch)
        own = (each._replace(batch=each.batch + shift) for each in self.earlier)
        return self._replace(batch=self.batch + shift, earlier=(*before, *own))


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
