"""Finding the changes that were written as `+1` under `points`, which a spreadsheet saves as `1`.

Such a row is read as a change where that is certain. Where it is only likely, it is `doubtful`.
`seen` holds the keys of the rows that the class had the last time that it was read.
"""

from collections.abc import Container, Mapping, Sequence

from .marks.rows import Row
from .tables.table import letters


def class_with_signs(
    by_student: Mapping[str, Sequence[Row]], seen: Container[str]
) -> dict[str, list[Row]]:
    """A comment that lost its sign for one student has probably lost it for the others."""
    read = {student: with_signs(rows, seen) for student, rows in by_student.items()}
    lost = {
        (row.table, row.comment)
        for student, rows in by_student.items()
        for row, as_read in zip(rows, read[student], strict=True)
        if row.comment and row != as_read
    }
    return {
        student: [
            _doubted(row) if _could_be_change(row) and (row.table, row.comment) in lost else row
            for row in rows
        ]
        for student, rows in read.items()
    }


def with_signs(rows: Sequence[Row], seen: Container[str]) -> list[Row]:
    """Read one student's rows."""
    changes = [row for row in rows if _could_be_change(row) and _was_change(row, rows, seen)]
    marks = [row for row in rows if row.is_mark and row not in changes]

    def read(row: Row) -> Row:
        if not _could_be_change(row):
            return row
        beside = [m for m in marks if (m.table, letters(m.item)) == (row.table, letters(row.item))]
        if row in changes:  # With no mark beside it, its marker may have made it the mark.
            return row._replace(signed=True) if beside else _doubted(row)
        is_second_mark = row.comment and any(not mark.comment for mark in beside)
        return _doubted(row) if is_second_mark or _doubted(row).key in seen else row

    return list(map(read, rows))


def _could_be_change(row: Row) -> bool:
    return row.is_mark and row.old_form and row.points != 0


def _was_change(row: Row, rows: Sequence[Row], seen: Container[str]) -> bool:
    if row.work:  # `grader review` wrote it, and never puts a comment on the row of a mark.
        return bool(row.comment)
    keys, with_sign = [each.key for each in rows], row._replace(signed=True).key
    is_new = row.key not in seen or keys.count(row.key) > 1
    return is_new and with_sign in seen and with_sign not in keys


def _doubted(row: Row) -> Row:
    return row._replace(signed=True, doubtful=True)
