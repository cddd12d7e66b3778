"""Joining what was handed in to the class list and the adjustments, so that nobody is lost."""

from collections import Counter
from collections.abc import Iterator, Sequence

from grader._plugins.contracts import Handin, Person, Remark
from grader._support.text import either
from grader._support.translation import tr

from ..folder import Record
from ..policy.scores import Policy, Terms
from ..students import Earlier, Student
from .class_list import ClassList
from .histories import History, time_of
from .people import Directory, combined, same_name, unique_ids


def enrol(
    batches: Sequence[Sequence[History]], listed: ClassList, policy: Policy, remarks: list[Remark]
) -> list[Student]:
    """List everyone once, in order of id. Adds to `remarks`."""
    people, directory = listed.people, Directory(listed.people)
    students: list[Student] = []
    claimed: set[int | None] = set()
    for number, histories in enumerate(batches, 1):
        batch = [
            _with_attempts(student, history, number, policy)
            for history in histories
            for student in _authors(history[-1], directory)
        ]
        claimed |= {student.row for student in batch}
        students = joined(students, _one_for_each_row(batch, people), remarks)
    students += [
        Student(_label(p), p, None, row) for row, p in enumerate(people) if row not in claimed
    ]
    students = [_timed(student, listed) for student in students]
    students.sort(key=lambda student: (student.id, student.handin.origin if student.handin else ""))
    for position, safe in enumerate(unique_ids([student.id for student in students])):
        student = students[position]
        if student.handin and not (student.id.startswith(safe) or len(student.id) == len(safe)):
            why = tr("is graded as {name}, to have a name of its own", name=safe)
            remarks.append((student.handin.origin, why))
        students[position] = student._replace(id=safe)
    why = tr("has a time of hand-in in the gradebook, but no work in the download")
    remarks += [(each.id, why) for each in students if each.terms.submitted and not each.handin]
    remarks += [student.remark(student.doubt) for student in students if student.doubt]
    return sorted(students, key=lambda student: student.id.casefold())


def with_earlier_ids(students: Sequence[Student], record: Record) -> list[Student]:
    """An id holds a name, which may change. The marks and the results are kept under the first."""
    taken = {student.id for student in students}
    vacated = {
        pair: graded.student
        for graded in record.students
        if graded.student not in taken
        for pair in graded.ids.items()
    }
    known, renamed = {graded.student for graded in record.students}, []
    for student in students:
        earlier = {vacated[pair] for pair in student.person.ids.items() if pair in vacated} - taken
        if student.handin and student.id not in known and len(earlier) == 1:
            student = student._replace(id=earlier.pop())
            taken.add(student.id)
        renamed.append(student)
    return sorted(renamed, key=lambda student: student.id.casefold())


def _with_attempts(student: Student, history: History, download: int, policy: Policy) -> Student:
    """Attempts are numbered as the LMS shows them, or else by their download."""
    numbered = enumerate(history, 1 if history[0].clock else download)
    *earlier, last = (Earlier(number, each, time_of(each, policy)) for number, each in numbered)
    return student._replace(batch=last.batch, terms=Terms(last.submitted), earlier=tuple(earlier))


def _one_for_each_row(students: list[Student], people: Sequence[Person]) -> list[Student]:
    claims = Counter(student.row for student in students)
    for position, student in enumerate(students):
        if student.row is not None and claims[student.row] > 1:
            who = _label(people[student.row])
            why = tr(
                "is one of several submissions of {who}, so none fills the gradebook; keep one",
                who=who,
            )
            students[position] = student._replace(row=None, doubt=why)
    return students


def _timed(student: Student, listed: ClassList) -> Student:
    """Add the gradebook's times. A source that has its own knows better when it got the work."""
    if student.row is None or not (given := listed.terms.get(student.row)):
        return student
    submitted = student.terms.submitted or given.submitted
    return student._replace(terms=given._replace(submitted=submitted))


def _authors(handin: Handin, directory: Directory) -> Iterator[Student]:
    people, name = directory.people, handin.person.name
    # A group's number can equal someone's id, so its name is tried first.
    members = directory.members(name)
    if members and not directory.find(Person(name, {"student": name})):
        for row in members:
            yield Student(_label(people[row]), people[row], handin, row)
    elif len(found := directory.find(handin.person)) == 1:
        listed, ids = people[found[0]], handin.person.ids
        doubt, by_number_alone = "", len(ids) == 1 and ids.keys().isdisjoint(("student", "login"))
        # Some downloads hold a copy for each member, named "GROUP-MEMBER".
        theirs = same_name(name, listed.name) or same_name(name, f"{listed.group} {listed.name}")
        if by_number_alone and name and listed.name and not theirs:
            doubt = tr(
                "is credited to {name} alone; if a group wrote it, list its "
                "members in a --roster with a column `group`",
                name=listed.name,
            )
        person = combined(listed, handin.person)
        yield Student(handin.student, person, handin, found[0], doubt=doubt)
    elif people:
        why = _why_unmatched(handin.person, found, directory)
        doubt = tr("{why}; it is graded, but fills no gradebook row", why=why)
        yield Student(handin.student, handin.person, handin, doubt=doubt)
    else:
        yield Student(handin.student, handin.person, handin)


def _why_unmatched(who: Person, found: Sequence[int], directory: Directory) -> str:
    if found:
        students = either(_label(directory.people[row]) for row in found)
        return tr("could be the work of {students}", students=students)
    for row in directory.find(Person(who.name, {})):
        for kind in directory.differing_ids(who, row):
            listed = directory.people[row]
            return tr(
                "has the {kind} {given}, but {name} in the class list has {listed}",
                kind=kind,
                given=_bare_id(who, kind),
                name=listed.name,
                listed=_bare_id(listed, kind),
            )
    return tr("matches nobody in the class list")


def _bare_id(person: Person, kind: str) -> str:
    return person.ids[kind].removeprefix(f"{kind}:")


def _label(person: Person) -> str:
    first = next((_bare_id(person, kind) for kind in person.ids), "")
    return person.ids.get("student") or "_".join(filter(None, [person.name, first]))


def joined(known: Sequence[Student], batch: list[Student], remarks: list[Remark]) -> list[Student]:
    """Add a batch. A student keeps their first id, which tables of marks may already use."""
    if not known:
        return batch
    students, directory = list(known), Directory([student.person for student in known])
    exact: dict[object, list[int]] = {}
    followed: set[int] = set()
    for position, student in enumerate(known):
        exact.setdefault(_identity(student), []).append(position)
    # Exact matches go first, so that a likeness of names takes nobody's place.
    for later in sorted(batch, key=lambda student: _identity(student) not in exact):
        found = exact.get(_identity(later), [])
        if by_likeness := not found and later.row is None:
            found = [each for each in directory.find(later.person) if known[each].row is None]
        if len(found) == 1 and found[0] not in followed:
            followed.add(found[0])
            first = students[found[0]]
            later = later.after(first.history())
            if by_likeness:
                why = tr(
                    "has {other} in batch {batch} taken as their later attempt",
                    other=later.id,
                    batch=later.batch,
                )
                remarks.append((first.id, why))
            students[found[0]] = later._replace(
                id=first.id, person=combined(first.person, later.person)
            )
        else:
            why = tr("could be a later attempt of other work, but is graded apart; keep one")
            doubt = later.doubt or (why if found else "")
            students.append(later._replace(row=None if found else later.row, doubt=doubt))
    return students


def _identity(student: Student) -> object:
    return student.id if student.row is None else student.row
