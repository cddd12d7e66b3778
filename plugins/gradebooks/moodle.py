"""Moodle's offline grading worksheet, in English or Spanish, and its zip of feedback files."""

import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from grader import ClassRun, Gradebook, InputError, Person, Result, Table, read_table, student_view
from grader.translation import tr

from .cells import as_csv, inert, left_out, replaces, scaled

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

_DOWNLOADED = re.compile(r"(?P<name>.*?)_(?P<number>\d+)_assignsubmission_", re.DOTALL)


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


@dataclass
class Feedback:
    run: ClassRun
    _pages: dict[str, Path] = field(default_factory=dict)
    _teams: dict[str, tuple[str, Result]] = field(default_factory=dict)

    def add(self, person: Person, result: Result) -> list[tuple[str, str]]:
        """Return a remark if there is no safe way to address this student."""
        name, number = person.name, person.ids["moodle"].removeprefix("moodle:")
        if person.group:
            # For teams, recent versions go by the group's number, and older ones by the member's.
            # Only the download tells which, and the wrong one can reach another team.
            downloaded = _DOWNLOADED.match(self.run.origins.get(result.student, ""))
            if not downloaded:
                why = tr(
                    "gets no feedback file, as no folder of the download has their team's number"
                )
                return [(result.student, why)]
            name, number = downloaded["name"], downloaded["number"]
        file = _file_name(name, number)
        if person.group and Table.letters(name) == Table.letters(person.group):
            _, so_far = self._teams.get(file, ("", result))
            self._teams[file] = person.group, _in_common(result, so_far)
        else:
            self._pages[file] = self.run.folder / "reports" / f"{result.student}.html"
        return []

    def write(self, file: BinaryIO) -> None:
        from ..reports.student_page import render

        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name, page in self._pages.items():
                archive.write(page, name)
            for name, (team, result) in self._teams.items():
                view = student_view(_shared(result, team), release=self.run.release)
                archive.writestr(name, render(view))


def _in_common(result: Result, other: Result) -> Result:
    """A mark or comment that only some members have is personal."""
    marks = (each if each in other.marks else replace(each, points=None) for each in result.marks)
    comments = (comment for comment in result.comments if comment in other.comments)
    return replace(result, marks=tuple(marks), comments=tuple(comments))


def _shared(result: Result, team: str) -> Result:
    """Every member gets this page, so it leaves out what is personal, such as an illness."""
    note = tr("this is the team's score before any penalty or bonus; your own grade is in Moodle")
    marks = tuple(mark for mark in result.marks if mark.points is not None)
    score = result.raw_score
    unadjusted = replace(
        result,
        score=None if score is None else score + sum(mark.points or 0 for mark in marks),
        max_score=result.max_score - sum(m.max_points for m in result.marks if m not in marks),
        marks=marks,
        adjustments=(),
        attempts=(),
    )
    return replace(unadjusted, student=team, name="", notes=(*result.notes, note))


def _file_name(name: str, number: str) -> str:
    """Moodle splits this on underscores."""
    words = " ".join(re.findall(r"[^\W_]+", name))[:60] or "Participant"
    return f"{words}_{number}_assignsubmission_file_feedback.html"
