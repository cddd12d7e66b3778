"""The students of a gradebook that has a username, and first and last names apart."""

from grader import Person, Table

LOGIN = ("Username", "Nombre de usuario")
NUMBER = ("Student ID", "ID de estudiante", "ID del estudiante", "ID de alumno", "OrgDefinedId")
EMAIL = ("Email", "Correo electrónico")
FIRST = ("First Name", "Nombre")
LAST = ("Last Name", "Apellidos", "Apellido")
_GROUP = ("Group", "Grupo")


def students_in(table: Table) -> dict[int, Person]:
    """By line. Brightspace puts # before an id, to keep its zeros from a spreadsheet."""
    first, last, group = (table.column(*names) for names in (FIRST, LAST, _GROUP))
    kinds = {"login": LOGIN, "sid": NUMBER, "email": EMAIL}
    columns = {kind: table.column(*names) for kind, names in kinds.items()}
    students = {}
    for line in table.rows:
        cells = {kind: table.text(line, index).lstrip("#") for kind, index in columns.items()}
        if ids := {kind: text for kind, text in cells.items() if text}:
            name = f"{table.text(line, first)} {table.text(line, last)}".strip()
            students[line] = Person(name, ids, table.text(line, group))
    return students


def identity_in(table: Table, *wanted: tuple[str, ...]) -> dict[int, str]:
    """Give the headings of those columns that it has, in its order."""
    found = (table.column(*names) for names in wanted)
    return {index: table.header[index] for index in sorted(i for i in found if i is not None)}
