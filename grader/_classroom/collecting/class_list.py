"""The class list: from a gradebook, and from plain rosters headed in English or Spanish."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from grader._model.assignment import Assignment
from grader._plugins.contracts import ClassRun, Person, Remark
from grader._support.errors import InputError
from grader._support.text import line_in
from grader._support.translation import tr

from ..plugins import find_gradebook, required_gradebook
from ..policy.scores import Policy, Terms
from ..tables.reading import read_table
from ..tables.table import letters, unused_parts
from .inputs import Request
from .people import merged

_IDS = {
    "student": ("student", "estudiante", "alumno"),
    "id": ("id",),
    "sid": ("student id", "sid", "id number", "student number", "número de id"),
    "login": ("login", "username", "usuario", "nombre de usuario"),
    "alias": ("alias", "also known as", "former id", "former name"),
    "github": ("github", "github username"),
    "email": (
        "email",
        "email address",
        "correo",
        "correo electrónico",
        "dirección de correo",
        "dirección email",
    ),
}
_NAME = (
    "name",
    "full name",
    "student name",
    "nombre completo",
    "nombre y apellidos",
    "apellidos y nombre",
)
_FIRST = ("first name", "given name", "nombre", "nombres")
_LAST = ("last name", "surname", "family name", "apellido", "apellidos")
_GROUP = ("group", "team", "grupo", "equipo")


class ClassList(NamedTuple):
    people: list[Person]  # Those of the gradebook come first, in its order.
    in_gradebook: int = 0
    gradebook: bytes = b""
    terms: Mapping[int, Terms] = {}  # The times that the gradebook gives, by row.
    excused: Collection[int] = ()  # Rows. Only a term goes by them.


def people_in(lists: Iterable[Path], remarks: list[Remark]) -> list[Person]:
    """Each is a gradebook or a plain roster."""
    people: list[Person] = []
    for path in lists:
        found = find_gradebook(path)
        people = merged(people, found[1] if found else read_roster(path, remarks))
    return people


def nobody_in(assignment: Assignment) -> ClassRun:
    """A class to try a gradebook's column on: filling it in raises InputError if it cannot be."""
    return ClassRun(Path(), assignment.name, assignment.title, lambda: iter(()))


def read_class_list(request: Request, policy: Policy, remarks: list[Remark]) -> ClassList:
    roster = people_in(request.rosters, remarks)
    if not request.gradebook:
        if request.column:
            raise InputError(tr("--column names a column of the gradebook; pass --gradebook too"))
        return ClassList(roster)
    gradebook, people = required_gradebook(request.gradebook)
    nobody = nobody_in(request.assignment)
    gradebook.fill(request.gradebook, request.column, nobody, iter(()))
    times = gradebook.times(request.gradebook) if gradebook.times and policy.due else []
    terms = {}
    for row, texts in enumerate(times):
        if any(texts):
            who = people[row].name or tr("student {number}", number=row + 1)
            where = f"{request.gradebook}, {who}"
            handed_in, due = (policy.moment(text, where) if text else None for text in texts)
            terms[row] = Terms(handed_in, due if due and policy.due and due > policy.due else None)
    if terms:
        why = tr(
            "gives hand-in times, which are read as times in {zone}",
            zone=policy.zone or tr("their own zone"),
        )
        remarks.append((str(request.gradebook), why))
    content, find = request.gradebook.read_bytes(), gradebook.excused
    excused = find(request.gradebook, request.column, nobody) if find and request.week else ()
    return ClassList(merged(people, roster), len(people), content, terms, excused)


def read_roster(path: Path, remarks: list[Remark]) -> list[Person]:
    known_columns = (*chain(*_IDS.values()), *_NAME, *_FIRST, *_LAST)
    table = read_table(path, lambda row: row.has_column(*known_columns))
    if table is None:
        raise InputError(
            tr("{path} needs a header with a column student, id, email or name", path=path)
        )
    ids = {kind: table.column(*names) for kind, names in _IDS.items()}
    *names, group = (table.column(*names) for names in (_NAME, _FIRST, _LAST, _GROUP))
    remarks += unused_parts(table, [*ids.values(), *names, group])
    people: dict[str, Person] = {}
    for line in table.rows:
        known = {kind: text for kind, column in ids.items() if (text := table.text(line, column))}
        called = _full_name(*(table.text(line, column) for column in names))
        person = Person(called or known.get("student", ""), known, table.text(line, group))
        if not (person.name or known):
            where = line_in(path, line)
            raise InputError(tr("{where} names nobody; fill it in, or delete it", where=where))
        if letters("".join([person.name, *known.values()])):  # Not a rule of dashes.
            people[repr(person)] = person  # A row that is there twice is one person.
    return list(people.values())


def _full_name(name: str, first: str, last: str) -> str:
    """Beside a surname, a column `name` may hold only the first name."""
    if name and (first or f" {last} " in f" {name.replace(',', ' ')} "):
        return name
    return f"{name or first} {last}".strip()
