"""Giving the rows of the markers' tables to their students, with the work that each was for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from grader._plugins.contracts import Remark
from grader._support.text import printable
from grader._support.translation import tr

from ..folder import MARKS, ClassFolder, Graded, Record
from ..students import Student, addressed
from ..tables.table import unused_parts
from .marking import marking_of
from .rows import MarksTable, Row, class_with_signs, tables_in, with_signs, work_id


@dataclass(frozen=True)
class ClassMarks:
    folder: ClassFolder
    rows: Mapping[str, Sequence[Row]]  # By student id, as the tables have them.
    marked: Mapping[str, str]  # As `Record.marked`.
    remarks: Sequence[Remark]

    def of(self, student: str) -> tuple[Row, ...]:
        return self._with_work(self.rows.get(student, ()))

    def reread(self, rows: Sequence[Row]) -> tuple[Row, ...]:
        """Like `of`, for one student's rows after the tables have been edited."""
        return self._with_work(with_signs(rows, self.marked))

    def _with_work(self, rows: Iterable[Row]) -> tuple[Row, ...]:
        return tuple(r if r.work else r._replace(work=self.marked.get(r.key, "")) for r in rows)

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
            marked |= dict.fromkeys(_unseen_keys(rows, marked), work_id(result))
            marking = marking_of(self.of(student), record.items, record.rubrics, result)
            remarks += [(student, why) for why in marking.remarks]
        shown = tuple((printable(what), printable(why)) for what, why in remarks)
        return replace(record, marked=marked, mark_remarks=shown)


def read_class_marks(
    folder: ClassFolder, students: Sequence[Student], record: Record
) -> ClassMarks:
    """Call this before grading: a new row is about the work that its marker could have seen."""
    remarks: list[Remark] = []
    tables = map(MarksTable, tables_in(folder.path / MARKS, remarks))
    return class_marks(folder, students, record, tables, remarks)


def class_marks(
    folder: ClassFolder,
    students: Sequence[Student],
    record: Record,
    tables: Iterable[MarksTable],
    remarks: list[Remark],
) -> ClassMarks:
    rows: list[Row] = []
    for each in tables:
        rows += each.rows_read
        unused = unused_parts(each.table, each.columns.values())
        remarks += [(f"marks/{each.path.name}", why) for _, why in unused]
    by_student: dict[str, list[Row]] = {}
    for position, row in addressed(students, rows, remarks):
        by_student.setdefault(students[position].id, []).append(row)
    by_student = class_with_signs(by_student, record.marked)
    keys = {row.key for row in chain(rows, *by_student.values()) if not row.work}
    marked = {key: work for key, work in record.marked.items() if key in keys}
    for student, own in by_student.items():
        if (unseen := _unseen_keys(own, marked)) and (result := folder.result(student)):
            marked |= dict.fromkeys(unseen, work_id(result))
    return ClassMarks(folder, by_student, marked, remarks)


def students_of(record: Record) -> list[Student]:
    """List the class again, well enough to tell whom a table names."""
    absent = (Graded(student, None, name=name) for student, name in record.absent)
    return [Student(each.student, each.person, None) for each in (*record.students, *absent)]


def _unseen_keys(rows: Sequence[Row], marked: Mapping[str, str]) -> list[str]:
    return [row.key for row in rows if not row.work and row.key not in marked]
