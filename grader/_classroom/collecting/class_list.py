"""A plain class list, headed in English or Spanish."""

from pathlib import Path

from grader._plugins.contracts import Person, Remark
from grader._support.errors import InputError
from grader._support.translation import tr

from ..tables.reading import read_table
from ..tables.table import Table, letters, unused_parts
from ..wording import line_in

_IDS = {
    "student": ("student", "estudiante", "alumno"),
    "id": ("id",),
    "sid": ("student id", "sid", "id number", "student number", "número de id"),
    "login": ("login", "username", "usuario", "nombre de usuario"),
    "github": ("github", "github username"),
    "email": (
        "email",
        "email address",
        "correo",
        "correo electrónico",
        "dirección de correo",
        "dirección email",
    ),
}  # English and Spanish
_NAME = (
    "name",
    "full name",
    "student name",
    "nombre completo",
    "nombre y apellidos",
    "apellidos y nombre",
)  # English and Spanish
_FIRST = ("first name", "given name", "nombre", "nombres")  # English and Spanish
_LAST = ("last name", "surname", "family name", "apellido", "apellidos")  # English and Spanish
_GROUP = ("group", "team", "grupo", "equipo")


def read_roster(path: Path, remarks: list[Remark]) -> list[Person]:
    table = read_table(path, _is_roster)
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


def _is_roster(row: Table) -> bool:
    known = {letters(name) for names in (*_IDS.values(), _NAME, _FIRST, _LAST) for name in names}
    return any(letters(cell) in known for cell in row.header)
