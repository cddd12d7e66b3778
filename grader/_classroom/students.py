"""One member of a class, with their work and whatever is particular to them."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from grader._model.result import Attempt
from grader._plugins.contracts import Handin, Person, Remark
from grader._support.text import printable

from .folder import ClassFolder
from .marks.rows import Row
from .policy.scores import Terms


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
    batch: int = 1  # The one that `handin` is from.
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
        for batch, handin, submitted in (*self.earlier, self.last_attempt()):
            terms = self.terms._replace(submitted=submitted)
            yield self._replace(batch=batch, handin=handin, terms=terms, earlier=())

    def last_attempt(self) -> Earlier:
        return Earlier(self.batch, self.handin, self.terms.submitted)
