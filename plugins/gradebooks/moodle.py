"""Moodle's offline grading worksheet, in English or Spanish."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from grader import ClassRun, Gradebook, InputError, Person, Result, Table, read_table
from grader.translation import tr

from .cells import as_csv, inert, left_out, replaces, scaled
from .moodle_feedback import Feedback

FILLED, FEEDBACK = "moodle-worksheet.csv", "moodle-feedback.zip"
_IDENTIFIER = ("Identifier", "Identificador")
_NAME = ("Full name", "Nombre completo")
_GROUP = ("Group", "Grupo")
_GRADE = ("Grade", "Calificación")
_MAXIMUM = ("Maximum grade", "Calificación máxima")
_CHANGEABLE = (
    "Grade can be changed",
    "La calificación puede ser cambiada",
    "La calificación puede cambiarse",
)
_STATUS = ("Status", "Estado", "Estatus")
_DRAFT = ("Draft", "Borrador")
_SUBMITTED = (
    "Last modified (submission)",
    "Última modificación (entrega)",
    "Última modificación (envío)",
)
# An extension ends the status, after a label whose wording differs from site to site.
_EXTENSION = re.compile(r" - [^-:]+: ([^:]*\d{4}.*)")
_ONLINE_TEXT = ("Online text", "Texto en línea")
_IDS = {
    "sid": ("ID number", "Número de ID"),
    "email": ("Email address", "Dirección de correo", "Dirección Email"),
}


def _is_header(row: Table) -> bool:
    return row.column(*_IDENTIFIER) is not None and row.column(*_GRADE) is not None


def _participants(table: Table) -> dict[int, Person]:
    identifier, name, group = (table.column(*names) for names in (_IDENTIFIER, _NAME, _GROUP))
    columns = {kind: table.column(*names) for kind, names in _IDS.items()}
    participants = {}
    for line in table.rows:
        if not (number := re.fullmatch(r"\D*(\d+)", table.text(line, identifier))):
            raise InputError(
                tr(
                    "{path}, line {line} has no identifier such as `Participant 5120`; delete "
                    "that line, or download the worksheet again",
                    path=table.path,
                    line=line,
                )
            )
        ids = {kind: text for kind, index in columns.items() if (text := table.text(line, index))}
        ids = {"moodle": f"moodle:{number[1]}"} | ids
        participants[line] = Person(table.text(line, name), ids, table.text(line, group))
    return participants


def people(path: Path) -> list[Person] | None:
    table = read_table(path, _is_header)
    return list(_participants(table).values()) if table else None


def times(path: Path) -> list[tuple[str, str]]:
    table = read_table(path, _is_header)
    assert table
    submitted, status = table.column(*_SUBMITTED), table.column(*_STATUS)
    found = []
    for line in table.rows:
        extension = _EXTENSION.search(table.text(line, status))
        found.append((table.text(line, submitted).strip("-"), extension[1] if extension else ""))
    return found


def fill(
    path: Path, wanted: str | None, run: ClassRun, graded: Iterator[tuple[int, Result]]
) -> tuple[dict[str, Callable[[BinaryIO], object]], list[tuple[str, str]]]:
    table = read_table(path, _is_header)
    assert table
    grade, maximum, changeable = (table.column(*names) for names in (_GRADE, _MAXIMUM, _CHANGEABLE))
    if grade is None or maximum is None:
        raise InputError(
            tr(
                "{path} has no maximum grade; have Moodle grade in points, not by a scale",
                path=path,
            )
        )
    if wanted:
        raise InputError(
            tr("{path} is a Moodle worksheet, with one grade column; leave out --column", path=path)
        )
    maxima = {line: table.number(line, maximum) for line in table.rows}
    participants, remarks = list(_participants(table).items()), left_out(table)
    status, feedback = table.column(*_STATUS), Feedback(run)
    if changeable is None:
        why = tr("has no column 'Grade can be changed' to show locked grades")
        remarks.append((tr("the worksheet"), why))
    for index, result in graded:
        line, person = participants[index]
        if result.score is None:
            continue
        if table.text(line, changeable).casefold() == "no":
            why = tr("has a locked grade in Moodle, which is left as it is")
            remarks.append((result.student, why))
            continue
        old, new = table.text(line, grade), scaled(result, maxima[line], capped=True)
        if result.score > result.max_score:
            why = tr(
                "earns {earned}, but is capped at Moodle's maximum, {maximum}",
                earned=scaled(result, maxima[line]),
                maximum=new,
            )
            remarks.append((result.student, why))
        if table.text(line, status).startswith(_DRAFT):
            why = tr("is graded, though Moodle has the work as a draft")
            remarks.append((result.student, why))
        if replaces(old, new):
            why = tr("had {old} in the worksheet, and now has {new}", old=old, new=new)
            remarks.append((result.student, why))
        table.rows[line][grade] = new  # Moodle reads a decimal point in every language.
        remarks += feedback.add(person, result)
    typed = {table.column(*names) for names in (_NAME, _GROUP, _ONLINE_TEXT)}
    rows = ([inert(c) if i in typed else c for i, c in enumerate(r)] for r in table.rows.values())
    worksheet = as_csv([table.header, *rows])
    return {FILLED: lambda file: file.write(worksheet), FEEDBACK: feedback.write}, remarks


GRADEBOOK = Gradebook("moodle", people, fill, times)
