"""Giving the rows of the markers' tables to their students, with the work that each was for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from grader._model.result import Result
from grader._plugins.contracts import Person, Remark
from grader._support.text import printable
from grader._support.translation import tr

from ..folder import MARKS, ClassFolder, Record
from ..students import Student, addressed
from .marking import marking_of
from .rows import Row, class_with_signs, marks_table, read_marks, tables_in, work_id


@dataclass(frozen=True)
class ClassMarks:
    folder: ClassFolder
    rows: Mapping[str, Sequence[Row]]  # By student id, as the tables have them.
    marked: Mapping[str, str]  # As `Record.marked`.
    remarks: Sequence[Remark]

    def of(self, student: str) -> tuple[Row, ...]:
        return with_work(self.rows.get(student, ()), self.marked)

    def recorded(self, record: Record) -> Record:
        """Add the remarks on the marks, once every result is stored."""
        graded = {each.student for each in record.students}
        marked, remarks = dict(self.marked), list(self.remarks)
        for student, rows in self.rows.items():
            if student not in graded:
                why = tr(
                    "has no work for {where} to mark; "
                    "to give them a grade, set a `score` in the adjustments",
                    where=rows[0].where,
                )
                remarks.append((student, why))
                continue
            result = self.folder.required_result(student)
            marked |= _first_seen(_unseen(rows, marked), result)
            marking = marking_of(self.of(student), record.items, result)
            remarks += [(student, why) for why in marking.remarks]
        shown = tuple((printable(what), printable(why)) for what, why in remarks)
        return replace(record, marked=marked, mark_remarks=shown)


def read_class_marks(
    folder: ClassFolder, students: Sequence[Student], record: Record
) -> ClassMarks:
    """Call this before grading: a new row is about the work that its marker could have seen."""
    remarks: list[Remark] = []
    paths = tables_in(folder.path / MARKS, remarks)
    rows = [row for path in paths for row in read_marks(marks_table(path), remarks)]
    return class_marks(folder, students, record, rows, remarks)


def class_marks(
    folder: ClassFolder,
    students: Sequence[Student],
    record: Record,
    rows: Sequence[Row],
    remarks: list[Remark],
) -> ClassMarks:
    by_student: dict[str, list[Row]] = {}
    for position, row in addressed(students, rows, remarks):
        by_student.setdefault(students[position].id, []).append(row)
    by_student = class_with_signs(by_student, record.marked)
    keys = {row.key for row in chain(rows, *by_student.values()) if not row.work}
    marked = {key: work for key, work in record.marked.items() if key in keys}
    for student, own in by_student.items():
        if (unseen := _unseen(own, marked)) and (result := folder.result(student)):
            marked |= _first_seen(unseen, result)
    return ClassMarks(folder, by_student, marked, remarks)


def with_work(rows: Iterable[Row], marked: Mapping[str, str]) -> tuple[Row, ...]:
    return tuple(row if row.work else row._replace(work=marked.get(row.key, "")) for row in rows)


def students_of(record: Record) -> list[Student]:
    """List the class again, well enough to tell whom a table names."""
    graded = [(each.student, each.name, each.ids) for each in record.students]
    return [
        Student(student, Person(name or student, ids or {"student": student}), None)
        for student, name, ids in (*graded, *((*each, {}) for each in record.absent))
    ]


def _unseen(rows: Sequence[Row], marked: Mapping[str, str]) -> list[Row]:
    return [row for row in rows if not row.work and row.key not in marked]


def _first_seen(rows: Sequence[Row], result: Result) -> dict[str, str]:
    return {row.key: work_id(result.submission_digest) for row in rows}
