"""Who is in a term, and which of them each week's students are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader._plugins.contracts import Person, Remark
from grader._support.text import printable

from ..collecting.people import Directory, unique_ids
from ..folder import Graded, Record
from ..policy.adjustments import Change
from ..students import Student, addressed

_ID_KINDS = ("student", "login", "email", "sid", "id", "github")  # The plainest first.


class Attendance(NamedTuple):
    """One week's students, by their places among the term's members."""

    graded: dict[int, Graded]
    absent: dict[int, Graded]
    unsettled: set[int]  # Those who may have work there, but have no result of their own.
    strangers: set[int]  # Those who have work, but are not in the class list.


@dataclass
class Members:
    """The class list, and then anyone else, as the weeks bring them."""

    people: list[Person]
    _first_ids: dict[int, str] = field(default_factory=dict)
    _by_week_id: dict[str, set[int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._listed = len(self.people)
        self._index()

    def _index(self) -> None:
        self._directory = Directory(list(self.people))
        self._found: dict[str, list[int]] = {}

    def find(self, who: Person) -> list[int]:
        """An id written as KIND:NUMBER may be new each week, as Moodle's is, so it comes last."""
        if (key := repr(who)) not in self._found:
            lasting = {k: text for k, text in who.ids.items() if not text.startswith(f"{k}:")}
            found = self._directory.find(who._replace(ids=lasting))
            if len(found) != 1 and lasting != who.ids:
                by_all = self._directory.find(who)
                found = [p for p in by_all if p in found or p < self._listed] or found
            self._found[key] = found
        return self._found[key]

    def id_of(self, who: Person) -> str:
        return self._id_of(found[0]) if len(found := self.find(who)) == 1 else ""

    def meet(self, record: Record) -> Attendance:
        """Place a week's students, and add those who are new."""
        found = [self.find(graded.person) for graded in record.students]
        claims = Counter(places[0] for places in found if len(places) == 1)
        attendance = Attendance({}, {}, set(), set())
        for each, places in zip(record.students, found, strict=True):
            exact = [place for place in places if self._first_ids.get(place) == each.student]
            if len(exact) == 1 and exact[0] >= self._listed:
                place = exact[0]
            elif len(places) == 1 and claims[places[0]] == 1:
                place = places[0]
            else:
                attendance.unsettled.update(places)
                if places and max(places) < self._listed:
                    continue  # The week's page asks whose it is, or which of theirs counts.
                place = self._add(each.person)
            if each.unmatched and place >= self._listed:
                attendance.strangers.add(place)
            attendance.graded[place] = each
            self._first_ids.setdefault(place, each.student)
            self._by_week_id.setdefault(each.student.casefold(), set()).add(place)
        for each in record.without_work:
            places = self.find(each.person) or [self._add(each.person)]
            attendance.unsettled.update(places if each.no_code else ())
            if len(places) == 1:
                attendance.absent[places[0]] = each
        if len(self._directory.people) < len(self.people):
            self._index()
        return attendance

    def _add(self, person: Person) -> int:
        self.people.append(person)
        return len(self.people) - 1

    def students(self) -> list[Student]:
        """Give each the id that a table of exceptions can use for them in every week."""
        ids = unique_ids([self._id_of(place) for place in range(len(self.people))])
        return [Student(*pair, None) for pair in zip(ids, self.people, strict=True)]

    def _id_of(self, place: int) -> str:
        person, first = self.people[place], self._first_ids.get(place, "")
        listed = next((person.ids[kind] for kind in _ID_KINDS if kind in person.ids), "")
        ids = (listed, first) if place < self._listed else (first, listed)
        return printable(next(filter(None, ids), person.name))

    def places(self, changes: Sequence[Change], remarks: list[Remark]) -> dict[str, int]:
        """Find whom the changes name, by what is written in them."""
        known = {c.student: self._by_week_id.get(c.student.casefold(), set()) for c in changes}
        places = {name: min(found) for name, found in known.items() if len(found) == 1}
        others = list({c.where: c for c in changes if c.student not in places}.values())
        return places | {c.student: at for at, c in addressed(self.students(), others, remarks)}
